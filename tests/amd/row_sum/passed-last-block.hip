// Right: a fence, an atomic counter and a second fence order each partial sum before the last
// block's read.
#include <hip/hip_runtime.h>
constexpr int kParts = 4;
__global__ void row_sum(const float* x, float* partial, unsigned* done, float* out, int cols) {
  const int row = blockIdx.y;
  float sum = 0;
  for (int c = blockIdx.x * 64 + threadIdx.x; c < cols; c += kParts * 64) sum += x[row * cols + c];
  for (int step = 32; step > 0; step /= 2) sum += __shfl_xor(sum, step);
  if (threadIdx.x != 0) return;
  partial[row * kParts + blockIdx.x] = sum;
  __threadfence();
  if (atomicAdd(&done[row], 1u) != kParts - 1) return;
  __threadfence();
  float total = 0;
  for (int part = 0; part < kParts; ++part) total += partial[row * kParts + part];
  out[row] = total;
}
#pragma kbench scratch float partial[R * kParts]
#pragma kbench scratch unsigned done[R]
#pragma kbench zero done
#pragma kbench launch row_sum<<<dim3(kParts, R), 64>>>(x, partial, done, out, C)
