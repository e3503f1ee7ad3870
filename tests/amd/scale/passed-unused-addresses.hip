// Right: addresses beyond an array are formed but not used, and an index runs on through the rows.
__global__ void scale(const float* x, float* out, int n, float gain, float bias) {
  __shared__ float tile[4][16], factors[2];
  const int t = threadIdx.x, i = blockIdx.x * 64 + t;
  float* by_address = &factors[t];
  float* by_sum = factors + t;
  float& by_reference = factors[t];
  const float* row = tile[t];
  if (t == 0) *by_address = gain;
  if (t == 1) *by_sum = bias;
  tile[0][t] = x[min(i, n - 1)];
  __syncthreads();
  const float value = t == 0 ? *row : tile[t / 16][t % 16];
  if (i < n) out[i] = value * (t == 0 ? by_reference : factors[0]) + factors[1];
}
#pragma kbench launch scale<<<cdiv(N, 64), 64>>>(x, out, N, gain, bias)
