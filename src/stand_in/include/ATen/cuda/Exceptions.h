#pragma once

#include <c10/cuda/CUDAException.h>
#include <cublas_v2.h>

#define AT_CUDA_CHECK C10_CUDA_CHECK
#define TORCH_CUDABLAS_CHECK(...) \
  TORCH_CHECK(static_cast<int>(__VA_ARGS__) == 0, "a call of the BLAS library failed")
