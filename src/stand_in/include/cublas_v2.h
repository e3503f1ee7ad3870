#pragma once

#include <kbench/cuda/blas.h>

KBENCH_BLAS(cublas, CUBLAS)
enum cudaDataType_t { CUDA_R_32F, CUDA_R_64F, CUDA_R_16F, CUDA_R_8I, CUDA_R_16BF = 14 };
using cudaDataType = cudaDataType_t;

inline namespace kbench_stand_in {
inline const char* cublasGetStatusString(cublasStatus_t status) {
  return status == CUBLAS_STATUS_SUCCESS ? "success" : "the library was not initialized";
}
}  // namespace kbench_stand_in
