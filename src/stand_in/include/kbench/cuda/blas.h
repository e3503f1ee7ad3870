#pragma once

#include <cuda_bf16.h>
#include <cuda_runtime_api.h>

// cuBLAS, hipBLAS and rocBLAS. A handle may be made and set up, but no routine can be recorded.
// clang-format off
#define KBENCH_HARMLESS(Status, name) \
  template <class... Arguments> Status name(Arguments&&...) { return Status(); }

#define KBENCH_ROUTINE(api, name) KBENCH_UNSUPPORTED(api##Status_t, api##name, "a routine of a BLAS library")
#define KBENCH_ROUTINES(api, name) KBENCH_ROUTINE(api, S##name) KBENCH_ROUTINE(api, D##name)
#define KBENCH_BLAS(api, API)                                                                      \
  using api##Handle_t = struct cublasContext*;                                                     \
  enum api##Status_t { API##_STATUS_SUCCESS, API##_STATUS_NOT_INITIALIZED };                       \
  enum api##Operation_t { API##_OP_N, API##_OP_T, API##_OP_C };                                    \
  enum api##FillMode_t { API##_FILL_MODE_LOWER, API##_FILL_MODE_UPPER };                           \
  enum api##SideMode_t { API##_SIDE_LEFT, API##_SIDE_RIGHT };                                      \
  enum api##DiagType_t { API##_DIAG_NON_UNIT, API##_DIAG_UNIT };                                   \
  enum api##PointerMode_t { API##_POINTER_MODE_HOST, API##_POINTER_MODE_DEVICE };                  \
  enum api##Math_t { API##_DEFAULT_MATH, API##_TENSOR_OP_MATH, API##_PEDANTIC_MATH, API##_TF32_TENSOR_OP_MATH }; \
  enum api##GemmAlgo_t { API##_GEMM_DEFAULT = -1, API##_GEMM_DEFAULT_TENSOR_OP = 99 };             \
  enum api##ComputeType_t {                                                                        \
    API##_COMPUTE_16F = 64, API##_COMPUTE_32F = 68, API##_COMPUTE_64F = 70,                        \
    API##_COMPUTE_32F_FAST_16F = 74, API##_COMPUTE_32F_FAST_16BF = 75, API##_COMPUTE_32F_FAST_TF32 = 77 \
  };                                                                                               \
  inline namespace kbench_stand_in {                                                               \
  KBENCH_HARMLESS(api##Status_t, api##Create) KBENCH_HARMLESS(api##Status_t, api##Destroy)         \
  KBENCH_HARMLESS(api##Status_t, api##SetStream) KBENCH_HARMLESS(api##Status_t, api##SetMathMode)  \
  KBENCH_HARMLESS(api##Status_t, api##SetPointerMode)                                              \
  KBENCH_ROUTINES(api, gemm) KBENCH_ROUTINES(api, gemmBatched) KBENCH_ROUTINES(api, gemmStridedBatched) \
  KBENCH_ROUTINES(api, gemv) KBENCH_ROUTINES(api, gemvStridedBatched) KBENCH_ROUTINES(api, geam)   \
  KBENCH_ROUTINES(api, dgmm) KBENCH_ROUTINES(api, symm) KBENCH_ROUTINES(api, syrk)                 \
  KBENCH_ROUTINES(api, trmm) KBENCH_ROUTINES(api, trsm) KBENCH_ROUTINES(api, ger)                  \
  KBENCH_ROUTINES(api, axpy) KBENCH_ROUTINES(api, scal) KBENCH_ROUTINES(api, dot)                  \
  KBENCH_ROUTINES(api, nrm2) KBENCH_ROUTINES(api, asum) KBENCH_ROUTINES(api, copy)                 \
  KBENCH_ROUTINE(api, Hgemm) KBENCH_ROUTINE(api, HgemmStridedBatched) KBENCH_ROUTINE(api, SgemmEx) \
  KBENCH_ROUTINE(api, GemmEx) KBENCH_ROUTINE(api, GemmBatchedEx) KBENCH_ROUTINE(api, GemmStridedBatchedEx) \
  }
// clang-format on
