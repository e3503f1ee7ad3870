#pragma once

// All that nvcc shows to a .cu file that includes nothing.
#include <assert.h>
#include <cuda_runtime_api.h>
#include <kbench/cuda/device_only.h>
#include <kbench/cuda/host_math.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>
#include <utility>
