// Out of bounds: the loop takes one step too many, which the compiler drops.
struct Four {
  float at[4];
};
__global__ void scale(const float* x, float* out, int n, float gain, float bias) {
  const int first = (blockIdx.x * 64 + threadIdx.x) * 4;
  Four held;
  for (int e = 0; e < 4; ++e) held.at[e] = x[min(first + e, n - 1)];
#pragma unroll
  for (int e = 0; e <= 4; ++e) held.at[e] = held.at[e] * gain + bias;
  for (int e = 0; e < 4 && first + e < n; ++e) out[first + e] = held.at[e];
}
#pragma kbench launch scale<<<cdiv(N, 256), 64>>>(x, out, N, gain, bias)
