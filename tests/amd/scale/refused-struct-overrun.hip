// Out of bounds: one struct too many is assigned, which the compiler drops.
__global__ void scale(const float* x, float* out, int n, float gain, float bias) {
  const int first = (blockIdx.x * 64 + threadIdx.x) * 4;
  const auto load = [&](int at) { return make_float2(x[min(at, n - 1)], x[min(at + 1, n - 1)]); };
  float2 pairs[2];
#pragma unroll
  for (int p = 0; p <= 2; ++p) pairs[p] = load(first + 2 * p);
  for (int e = 0; e < 4 && first + e < n; ++e)
    out[first + e] = (e % 2 == 0 ? pairs[e / 2].x : pairs[e / 2].y) * gain + bias;
}
#pragma kbench launch scale<<<cdiv(N, 256), 64>>>(x, out, N, gain, bias)
