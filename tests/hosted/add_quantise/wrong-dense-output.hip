// It takes the rows of q to have no gaps.
#include <hip/hip_fp8.h>

#include "add.h"

#pragma kbench launch add<dtype(q)><<<T, 64>>> \
    (x, residual, bias, q, D, stride(x, 0), D) if T > 0
