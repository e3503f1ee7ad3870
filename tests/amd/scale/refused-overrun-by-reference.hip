// Out of bounds: the loop takes one step too many, through an operator that returns a reference.
struct Four {
  __device__ float& operator[](int e) { return at[e]; }
  float at[4];
};
__global__ void scale(const float* x, float* out, int n, float gain, float bias) {
  const int first = (blockIdx.x * 64 + threadIdx.x) * 4;
  Four held;
#pragma unroll
  for (int e = 0; e <= 4; ++e) held[e] = x[min(first + e, n - 1)];
  for (int e = 0; e < 4 && first + e < n; ++e) out[first + e] = held[e] * gain + bias;
}
#pragma kbench launch scale<<<cdiv(N, 256), 64>>>(x, out, N, gain, bias)
