// Half of its elements are a step off.
__global__ void quantise(const float* x, float* y, float step) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  y[i] = truncf(x[i] * (1 / step)) * step;
}
#pragma kbench launch quantise<<<N / 256, 256>>>(x, y, step)
