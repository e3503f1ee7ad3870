#pragma once

#include <kbench/cuda/blas.h>

// clang-format off
using rocblas_handle = struct _rocblas_handle*;
using rocblas_int = int;
using rocblas_stride = long;
enum rocblas_status { rocblas_status_success };
enum rocblas_operation { rocblas_operation_none = 111, rocblas_operation_transpose };
enum rocblas_datatype { rocblas_datatype_f16_r = 150, rocblas_datatype_f32_r, rocblas_datatype_bf16_r = 168 };
enum rocblas_gemm_algo { rocblas_gemm_algo_standard };

#define KBENCH_ROCBLAS(name) KBENCH_UNSUPPORTED(rocblas_status, rocblas_##name, "a routine of a BLAS library")
inline namespace kbench_stand_in {
KBENCH_HARMLESS(rocblas_status, rocblas_create_handle)
KBENCH_HARMLESS(rocblas_status, rocblas_destroy_handle)
KBENCH_HARMLESS(rocblas_status, rocblas_set_stream)
KBENCH_ROCBLAS(sgemm) KBENCH_ROCBLAS(dgemm) KBENCH_ROCBLAS(hgemm) KBENCH_ROCBLAS(sgemv)
KBENCH_ROCBLAS(sgemm_strided_batched) KBENCH_ROCBLAS(gemm_ex) KBENCH_ROCBLAS(gemm_strided_batched_ex)
}  // namespace kbench_stand_in
#undef KBENCH_ROCBLAS
// clang-format on
