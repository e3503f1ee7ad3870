// It reads E4M3 as E5M2.
#include <hip/hip_fp8.h>

#include "add.h"

#pragma kbench launch add<__hip_fp8_e5m2><<<T, 64>>> \
    (x, residual, bias, q, D, stride(x, 0), stride(q, 0)) if T > 0
