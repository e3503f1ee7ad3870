// Comes before every host half that uses PyTorch, precompiled once that is worth its time.
#include <cuda_runtime.h>
#include <kbench/launch.h>
#include <torch/extension.h>
