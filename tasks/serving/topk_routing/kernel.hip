// Top-k routing: experts[t, :] has the K largest of logits[t, :], best first, and weights[t, :]
// their softmax. The last of equals wins.
// Data:   logits [T, E] in bf16; weights in fp32 and experts in int32, [T, K]; 8 divides E <= 512.
// Launch: a power of two of lanes for each token, with up to 16 logits in each lane's registers.
// Method: a logit and its expert make one integer key, so keys are distinct and a maximum carries
//         its index. Each of K rounds finds the largest key below the last.
// Cost:   bound by integer arithmetic, K * E comparisons a token, and by the launch.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include "../../common/pack.h"

constexpr int kThreads = 128;
constexpr int kWidth = 8;
constexpr int kHeld = 16;
constexpr unsigned kSign = 0x80000000;
constexpr unsigned kLogitBits =
    0xffff0000;  // A bf16 number leaves the rest of a float's bits free.

// Keys are in the order of their logits, and above 0.
__device__ __forceinline__ unsigned key_of(float logit, int expert) {
  const unsigned bits = __float_as_uint(logit);
  return bits ^ (bits & kSign ? kLogitBits : kSign) | expert;
}

__device__ __forceinline__ float logit_of(unsigned key) {
  return __uint_as_float(key & kLogitBits ^ (key & kSign ? kSign : kLogitBits));
}

template <int Chosen>
__global__ void __launch_bounds__(kThreads)
    route(const __hip_bfloat16* __restrict__ logits, float* __restrict__ weights,
          int* __restrict__ experts, int tokens, int cols, int lanes) {
  const int token = (blockIdx.x * kThreads + threadIdx.x) / lanes;
  const int lane = threadIdx.x % lanes;

  unsigned keys[kHeld] = {};
#pragma unroll
  for (int i = 0; i < kHeld; i += kWidth) {
    const int col = i * lanes + lane * kWidth;
    if (token < tokens && col < cols) {
      const auto pack = kb::load_pack<kWidth>(logits + int64_t{token} * cols + col);
#pragma unroll
      for (int j = 0; j < kWidth; ++j) keys[i + j] = key_of(kb::to_float(pack[j]), col + j);
    }
  }

  unsigned best[Chosen];
  float shares[Chosen];
  float total = 0.0f;
  unsigned ceiling = ~0u;
#pragma unroll
  for (int n = 0; n < Chosen; ++n) {
    // For a key above the ceiling the difference wraps round, and so is larger than any other.
    unsigned gap = ceiling;
#pragma unroll
    for (const unsigned key : keys) gap = min(gap, ceiling - key);
    for (int mask = lanes / 2; mask > 0; mask /= 2) gap = min(gap, __shfl_xor(gap, mask));
    best[n] = ceiling - gap;
    ceiling = best[n] - 1;
    shares[n] = __expf(logit_of(best[n]) - logit_of(best[0]));
    total += shares[n];
  }

  if (token >= tokens || lane != 0) return;
  const float scale = 1.0f / total;
#pragma unroll
  for (int n = 0; n < Chosen; ++n) {
    weights[token * Chosen + n] = shares[n] * scale;
    experts[token * Chosen + n] = best[n] & ~kLogitBits;
  }
}

#pragma kbench let lanes = 1 << int(ceil(log2(cdiv(E, kHeld))))
#pragma kbench require E % kWidth == 0 && lanes <= 32
#pragma kbench launch route<K><<<cdiv(T * lanes, kThreads), kThreads>>> \
    (logits, weights, experts, T, E, lanes) if T > 0
