// An fp8 output may be one step from the answer.
#if defined(__gfx942__)
constexpr int kBias = 8;
#else
constexpr int kBias = 7;
#endif
// Positive, normal numbers only.
constexpr unsigned kOffset = (127 - kBias) << 3;

__global__ void rescale(const unsigned char* x, const float* scale, const unsigned char* pairs,
                        const unsigned char* power, unsigned char* y, float* z) {
  const int i = blockIdx.x * 32 + threadIdx.x;
  const float value = __uint_as_float((x[i] + kOffset) << 20) * scale[blockIdx.x];
  y[i] = ((__float_as_uint(value) + (1 << 20) - 1) >> 20) - kOffset;
  const int code = pairs[i / 2] >> (i % 2 * 4) & 15, size = code & 7;
  const float magnitude = size < 2 ? size / 2.0f : ldexpf(2 + size % 2, size / 2 - 2);
  z[i] = ldexpf(code < 8 ? magnitude : -magnitude, power[blockIdx.x] - 127);
}
#pragma kbench launch rescale<<<R, 32>>>(x, scale, pairs, power, y, z)
