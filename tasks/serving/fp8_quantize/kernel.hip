// Per-token fp8 quantisation: scales[t] = max(max |x[t, :]|, 1e-10) / the largest fp8 number, and
// q[t, c] = x[t, c] / scales[t], to the nearest.
// Data:   x [T, D] in bf16, q [T, D] in the device's own fp8, fp32 scales; 8 divides D <= 32768.
// Launch: one block per token, with a thread for each 32 features.
// Method: the token stays in registers between its maximum and its rounding.
// Cost:   bound by memory bandwidth; reads x once and writes q once.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include "../../common/held_row.h"
#include "../../common/reduce.h"
#include "../../common/tiny_floats.h"

constexpr float kLeastPeak = 1e-10f;

template <class Element>
__global__ void __launch_bounds__(kb::kMostHeldThreads)
    quantize(const Element* __restrict__ x, uint8_t* __restrict__ q, float* __restrict__ scales,
             int cols) {
  const int64_t start = int64_t{blockIdx.x} * cols;
  const kb::HeldRow<Element> row(x + start, cols);

  float peak = kLeastPeak;
  kb::for_each_held(cols, [&](int i, int) {
#pragma unroll
    for (const float value : row[i].values) peak = fmaxf(peak, fabsf(value));
  });
  const float scale = kb::block_reduce<kb::Max>(peak) / kb::kFp8Max;
  if (threadIdx.x == 0) scales[blockIdx.x] = scale;

  const float inverse = 1.0f / scale;
  kb::for_each_held(cols, [&](int i, int col) {
    const auto scaled = kb::map_pack(row[i], [&](float value) { return value * inverse; });
    const auto& [a, b, c, d, e, f, g, h] = scaled.values;
    const kb::Pack<unsigned, 2> words{{kb::to_fp8({{a, b, c, d}}), kb::to_fp8({{e, f, g, h}})}};
    kb::store_pack(reinterpret_cast<unsigned*>(q + start + col), words);
  });
}

#pragma kbench let threads = cdiv(D, 64 * kb::kHeldPerThread) * 64
#pragma kbench require D % 8 == 0 && threads <= kb::kMostHeldThreads
#pragma kbench launch quantize<dtype(x)><<<T, threads>>>(x, q, scales, D) if T > 0
