// fmaxf drops a NaN.
__global__ void relu(const float* x, float* y) {
  const float value = x[threadIdx.x];
  y[threadIdx.x] = fmaxf(value, 0);
}
#pragma kbench launch relu<<<1, N>>>(x, y)
