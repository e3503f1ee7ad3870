// It launches an empty grid for no rows.
#include <hip/hip_fp8.h>

#include "add.h"

#pragma kbench launch add<dtype(q)><<<T, 64>>> \
    (x, residual, bias, q, D, stride(x, 0), stride(q, 0))
