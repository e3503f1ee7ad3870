// Cross entropy's backward pass: grad_logits[r, c] = grad_loss[r] * (exp(logits[r, c] - lse[r]) -
// (c == label[r])), or 0 in a row whose label is -100.
// Data:   logits, grad_logits [B, V] in bf16; grad_loss, lse [B] in fp32; label [B] in int64.
// Launch: one block of 256 threads per 1024 packs of a row.
// Method: the saved lse makes each element independent. A thread has four packs in flight, of 16
//         bytes each if 8 divides V.
// Cost:   bound by memory bandwidth; reads logits once and writes grad_logits once.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include "../../common/online_softmax.h"

using Bf16 = __hip_bfloat16;

constexpr int kThreads = 256;
constexpr int kInFlight = 4;
constexpr int kIgnored = -100;

template <int Width>
__global__ void __launch_bounds__(kThreads)
    logit_gradients(const float* __restrict__ grad_loss, const Bf16* __restrict__ logits,
                    const int64_t* __restrict__ label, const float* __restrict__ lse,
                    Bf16* __restrict__ grad_logits, int classes) {
  constexpr int kStride = kThreads * Width;
  const int64_t row = blockIdx.x;
  const int first = blockIdx.y * kInFlight * kStride + threadIdx.x * Width;
  kb::Pack<float, Width> packs[kInFlight];
  kb::load_logits(packs, logits + row * classes, first, kStride, classes);

  const int chosen = label[row];
  const float scale = chosen == kIgnored ? 0.0f : grad_loss[row];
  const float shift = lse[row];
#pragma unroll
  for (int i = 0; i < kInFlight; ++i) {
    const int col = first + i * kStride;
#pragma unroll
    for (int j = 0; j < Width; ++j) {
      packs[i][j] = scale * (__expf(packs[i][j] - shift) - (col + j == chosen ? 1.0f : 0.0f));
    }
    if (col < classes) {
      kb::store_pack(grad_logits + row * classes + col, kb::convert_pack<Bf16>(packs[i]));
    }
  }
}

#pragma kbench let width = V % 8 == 0 ? 8 : 1
#pragma kbench launch logit_gradients<width> \
    <<<dim3(B, cdiv(V, kInFlight * kThreads * width)), kThreads>>> \
    (grad_loss, logits, label, lse, grad_logits, V)
