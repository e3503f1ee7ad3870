// The C++ library, in device code and in a host function beside it.
#include <hip/hip_fp16.h>

#include <algorithm>
#include <array>
#include <bit>
#include <complex>
#include <concepts>
#include <functional>
#include <iostream>
#include <new>
#include <numbers>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

static_assert(KBENCH_AMD && KBENCH_WAVE_SIZE == warpSize);
static_assert(std::gcd(12, 18) == 6 && std::countl_zero(1u) == 31 && std::numbers::e_v<float> > 2);

template <std::floating_point Sum>
__device__ std::optional<Sum> dot(std::span<const __half, 16> row, const __half* column) {
  std::array<std::complex<Sum>, 16> terms;
  for (int k = 0; k < 16; ++k) {
    new (&terms[k]) std::complex<Sum>(float(row[k]));
    terms[k] *= std::complex<Sum>(float(column[16 * k]), std::sqrt(blockIdx.x));
    terms[k] /= std::complex<Sum>(gridDim.x, blockIdx.x);
  }
  return std::accumulate(terms.begin(), terms.end(), std::complex<Sum>(), std::plus<>()).real();
}

__global__ void product(const __half* a, const __half* b, float* out) {
  const auto [row, column] = std::make_tuple(threadIdx.x / 16, threadIdx.x % 16);
  assert(row < 16);
  const float sum = *dot<float>(std::span<const __half, 16>(a + 16 * row, 16), b + column);
  out[threadIdx.x] = __shfl_xor_sync(0xffffffff, sum, 0);
}

__host__ void show(const std::vector<float>& values) { std::cout << values.size(); }

#pragma kbench launch product<<<1, 256>>>(a, b, out)
