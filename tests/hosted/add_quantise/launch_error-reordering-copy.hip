// The rows of x lie further apart than those of the residual.
#include <hip/hip_fp8.h>

#include "add.h"

#pragma kbench copy residual x
#pragma kbench launch add<dtype(q)><<<T, 64>>> \
    (x, residual, bias, q, D, stride(x, 0), stride(q, 0)) if T > 0
