// total = x + h + b in fp32, and the negatives of h and b in their own types.
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

template <class T>
__global__ void add_into(const T* narrow, float4* total, int rows) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  const auto widen = [&](int i) { return static_cast<float>(narrow[4 * row + i]); };
  const float4 old = total[row];
  total[row] = make_float4(old.x + widen(0), old.y + widen(1), old.z + widen(2), old.w + widen(3));
}

__global__ void negate(const __half* h, const __hip_bfloat16* b, __half* minus_h,
                       __hip_bfloat16* minus_b) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  minus_h[i] = __float2half(-__half2float(h[i]));
  minus_b[i] = __float2bfloat16(-__bfloat162float(b[i]));
}

#pragma kbench copy total x
#pragma kbench launch add_into<dtype(h)><<<cdiv(N, 64), 64>>>(h, total, N)
#pragma kbench launch add_into<dtype(b)><<<cdiv(N, 64), 64>>>(b, total, N)
#pragma kbench launch negate<<<N, 4>>>(h, b, minus_h, minus_b)
