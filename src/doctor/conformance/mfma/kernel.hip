// start + pair[0] pair[1]^T for a pair of 32 x K matrices in each of three types, once in tiles of
// 16 x 16 and once as a tile of 32 x 32. A block is one wave, and computes one tile.
#include <hip/hip_runtime.h>

#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__) || \
    (defined(KBENCH_CPU) && KBENCH_WAVE_SIZE == 64)
constexpr bool kHasMfma = true;

using Halves = _Float16 __attribute__((ext_vector_type(4)));
using Bfloats = short __attribute__((ext_vector_type(4)));
using Sums16 = float __attribute__((ext_vector_type(4)));
using Sums32 = float __attribute__((ext_vector_type(16)));

__device__ Sums16 mfma(Halves a, Halves b, Sums16 c) {
  return __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0);
}
__device__ Sums32 mfma(Halves a, Halves b, Sums32 c) {
  return __builtin_amdgcn_mfma_f32_32x32x8f16(a, b, c, 0, 0, 0);
}
__device__ Sums16 mfma(Bfloats a, Bfloats b, Sums16 c) {
  return __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(a, b, c, 0, 0, 0);
}
__device__ Sums32 mfma(Bfloats a, Bfloats b, Sums32 c) {
  return __builtin_amdgcn_mfma_f32_32x32x8bf16_1k(a, b, c, 0, 0, 0);
}
__device__ Sums16 mfma(float a, float b, Sums16 c) {
  return __builtin_amdgcn_mfma_f32_16x16x4f32(a, b, c, 0, 0, 0);
}
__device__ Sums32 mfma(float a, float b, Sums32 c) {
  return __builtin_amdgcn_mfma_f32_32x32x2f32(a, b, c, 0, 0, 0);
}

// `depth` counts operands, each of which is one lane's neighbouring elements of a row.
template <int M, class Sums, class Operand>
__device__ void multiply_tile(const Operand* pair, const float* start, float* out, int depth,
                              int top, int left) {
  const int place = threadIdx.x % M;
  const int group = threadIdx.x / M;
  const auto index = [&](int e) {
    return (top + e / 4 * 8 + group * 4 + e % 4) * 32 + left + place;
  };
  Sums sums;
  for (int e = 0; e < M * M / 64; ++e) sums[e] = start[index(e)];
  for (int k = 0; k < depth; k += 64 / M) {
    sums = mfma(pair[(top + place) * depth + k + group],
                pair[(32 + left + place) * depth + k + group], sums);
  }
  for (int e = 0; e < M * M / 64; ++e) out[index(e)] = sums[e];
}

template <class Operand>
__global__ void multiply(const void* pair, const float* start, float* out, int depth) {
  const auto* operands = static_cast<const Operand*>(pair);
  const int tile = blockIdx.x;
  if (tile < 4) {
    multiply_tile<16, Sums16>(operands, start, out, depth, tile / 2 * 16, tile % 2 * 16);
  } else {
    multiply_tile<32, Sums32>(operands, start, out + 32 * 32, depth, 0, 0);
  }
}
#else
constexpr bool kHasMfma = false;
#endif

#pragma kbench require kHasMfma
#pragma kbench launch multiply<Halves><<<5, 64>>>(h, start, from_h, K / 4)
#pragma kbench launch multiply<Bfloats><<<5, 64>>>(b, start, from_b, K / 4)
#pragma kbench launch multiply<float><<<5, 64>>>(f, start, from_f, K)
