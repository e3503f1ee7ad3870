// What the device half of an extension may hold, on every device.
#include <ATen/AccumulateType.h>
#include <ATen/cuda/detail/KernelUtils.h>
#include <c10/cuda/CUDAGuard.h>
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_bf16.h>
#include <curand_kernel.h>
#include <math_constants.h>
#include <torch/extension.h>
#include <ATen/cuda/Atomic.cuh>

#include <array>
#include <iostream>
#include <vector>

using namespace at;
using namespace std;

static_assert(is_same<int64_t, long>::value && is_same_v<std::uint64_t, unsigned long>);
static_assert(is_same_v<size_t, unsigned long> && is_same_v<decltype(INT64_MAX), long>);
static_assert(is_same_v<acc_type<Half, true>, float> && is_same_v<acc_type<float, false>, double>);
static_assert(is_same_v<acc_type<int, true>, long> && is_same_v<opmath_type<BFloat16>, float>);
static_assert(numeric_limits<Half>::max().x == 0x7bff);
static_assert(numeric_limits<BFloat16>::lowest().x == 0xff7f);
static_assert(sizeof(std::uint_fast32_t) == 8 && sizeof(int_least16_t) == 2);
static_assert(C10_WARP_SIZE == KBENCH_WAVE_SIZE);
#if defined(__HIPCC__) == defined(__CUDACC__)
#error "a file must be able to tell the vendor"
#endif

struct Plan {
  std::array<int64_t, 3> shape;
  cudaStream_t stream;
  hipError_t status;
};

template <class scalar_t>
__device__ __forceinline__ scalar_t activate(scalar_t x) {
  using Sum = at::opmath_type<scalar_t>;
  const Sum wide = static_cast<Sum>(x);
  scalar_t y = x > scalar_t(0) ? x : static_cast<scalar_t>(std::exp(wide) - 1);
  y += x * x / 2 - x * 0.5f;
  if (y <= 0 || y == x || 1.0 < y) y = -y;
  return std::max(y, std::numeric_limits<scalar_t>::lowest()) + tanh(y) + std::abs(y) + expf(y);
}

template <class scalar_t>
__global__ void rows(const torch::PackedTensorAccessor32<scalar_t, 2, torch::RestrictPtrTraits> x,
                     torch::PackedTensorAccessor64<scalar_t, 1> y, scalar_t* total) {
  __shared__ scalar_t staged[64];
  CUDA_KERNEL_LOOP(i, x.size(0)) {
    const auto row = x[i];
    staged[i % 64] = y[i] = activate(row[0]);
    gpuAtomicAdd(total, WARP_SHFL_XOR(__ldg(total + 1), 1));
    atomicAdd(total, scalar_t(__shfl_down_sync(0xffffffff, float(staged[0]), 1)));
  }
}

namespace {
__global__ void __launch_bounds__(256, 2)
    mixed(float* x, int64_t* at, __nv_bfloat16* narrow, half* halves, const Plan plan, float4 by) {
  const int64_t i = min(at[0], std::min<int64_t>(plan.shape[1], INT64_MAX));
  const int n = threadIdx.x;
  float sum = pow(x[i], 2) + pow(2, n) + std::pow(x[0], 0.5) + fmax(x[1], 0) + fmin(0.5, x[2]);
  sum +=
      sqrt(n) + std::tanh(n) + std::abs(i) + max(x[0], 0.0f) + __ldcs(x) + __ldg(x) + __tanhf(by.x);
  sum += __shfl_xor_sync(0xffffffff, sum, 1) + __shfl_down(sum, 1) + __shfl_sync(~0u, i, 0);
  sum += __popc(__ballot_sync(__activemask(), sum > CUDART_PI_F)) + __dp4a(n, n, 0);
  __syncwarp();
  __stcs(x, fmaxf(sum, -CUDART_INF_F) + float(M_PI) + FLT_MAX + std::make_pair(n, sum).second);
  gpuAtomicAdd(at, 1);
  atomicAdd(narrow, __float2bfloat16(sum));
  atomicAdd(halves, at::Half(halves[1]));
  CUDA_KERNEL_ASSERT(n >= 0);
}
}  // namespace
