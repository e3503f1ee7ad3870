// Uses what docs/reference/device-code.md promises on every compiler. It is compiled, not run.
#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#include <stdint.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <type_traits>
#if 0
#include <vector>
#endif

using namespace std;
typedef unsigned char uint8_t;

struct Pair {
  int first;
  float second;
};
static_assert(offsetof(Pair, second) == 4);
static_assert(is_same_v<conditional_t<is_signed<int8_t>::value, decay_t<const int&>, void>, int>);
static_assert(is_same<make_unsigned_t<int64_t>, uint64_t>::value);
static_assert(numeric_limits<float>::infinity() > FLT_MAX && numeric_limits<int>::min() == INT_MIN);

constexpr int twice(int n) { return 2 * n; }
constexpr float kTable[100] = {1, 2, 3};
__device__ const float kWeights[100] = {4, 5}, kBiases[100] = {6};
__device__ unsigned small_counter;

__device__ float2 operator-(float2 a, float2 b) { return make_float2(a.x - b.x, a.y - b.y); }

__global__ void maths(float* x, float4* v, float2* w, int4* n, unsigned i) {
  static const float steps[100] = {7, 8};
  assert(i < 100);
  if (isnan(*x) || std::isinf(*x)) printf("%s at %u\n", "not finite", i);
  for (int k : {1, twice(1)}) x[k] = kTable[i] + kWeights[i] + kBiases[i] + steps[i];
  x[3] = std::exp(*x) + std::sqrt(i) + sinf(*x) + pow(*x, 2) + M_PI + std::abs(*x) + rsqrtf(*x);
  x[4] = max(i, 2u) + std::min(*x, 1.0f) + std::clamp(*x, 0.0f, HIP_INF_F) + std::max({1, 2, 3});
  std::swap(x[5], x[6]);
  v[0] = -(v[1] + v[2]) * 2.0f / v[3];
  v[0] += 0.5f * v[1];
  w[0] = w[1] - w[2];
  n[0] = n[1] + n[2];
  atomicMax(x, 1.0f);
  atomicMin(x, 1.0f);
  unsafeAtomicAdd(x, 1.0f);
  atomicAdd(&small_counter, 1u);
  __builtin_nontemporal_store(__builtin_nontemporal_load(x) + wall_clock64(), x + 7);
}

__global__ void lanes(float* x, unsigned long long* votes) {
  HIP_DYNAMIC_SHARED(float, tile)
  float v = tile[hipThreadIdx_x % KBENCH_WAVE_SIZE] + __lane_id() + warpSize;
  v += __shfl(v, 0) + __shfl_up(v, 1) + __shfl_down(v, 1, 16) + __shfl_xor(v, 1);
  v += __shfl_sync(~0ull, v, 0) + __shfl_down_sync(0xffffffff, v, 1) + __shfl_xor_sync(~0ull, v, 1);
  __syncwarp();
  static_assert(sizeof(__ballot(1)) == 8);
  *votes = __ballot(v > 0) + __any(v > 0) + __all(v > 0) + __ballot_sync(0xffffffff, v > 0) +
           __any_sync(~0ull, v > 0) + __all_sync(__activemask(), v > 0);
  *x = v;
}

__global__ void narrow(half* h, half2* h2, __hip_bfloat16* b, __hip_bfloat162* b2,
                       hip_bfloat16* old) {
  h[0] = __float2half(__half2float(h[1] * h[2] + __shfl_xor(h[3], 1)));
  h2[0] = __hfma2(h2[1], h2[2], __float22half2_rn(__half22float2(h2[3])));
  b[0] = __float2bfloat16(__bfloat162float(-b[1] * b[2] + __hmax(b[3], __shfl_xor(b[4], 1))));
  b[1] += static_cast<__hip_bfloat16>(static_cast<float>(b[2]) + (b[2] < b[3]));
  b2[0] = __hfma2(b2[1] + b2[2], b2[2], __float22bfloat162_rn(__bfloat1622float2(b2[3])));
  old[0] = hip_bfloat16(static_cast<float>(old[1] + old[2]));
}
