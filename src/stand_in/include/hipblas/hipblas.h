#pragma once

#include <kbench/cuda/blas.h>

KBENCH_BLAS(hipblas, HIPBLAS)
enum hipDataType { HIP_R_32F, HIP_R_64F, HIP_R_16F, HIP_R_8I, HIP_R_16BF = 14 };
