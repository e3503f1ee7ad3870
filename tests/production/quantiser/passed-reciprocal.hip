// At a tie it may land on the next step.
__global__ void quantise(const float* x, float* y, float step) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  y[i] = rintf(x[i] * (1 / step)) * step;
}
#pragma kbench launch quantise<<<N / 256, 256>>>(x, y, step)
