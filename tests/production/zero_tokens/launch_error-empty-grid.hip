// No device takes a grid of no blocks.
__global__ void twice(const float* x, float* y) {
  const int i = blockIdx.x * 8 + threadIdx.x;
  y[i] = 2 * x[i];
}
#pragma kbench launch twice<<<T, 8>>>(x, y)
