// A comparison with NaN is false.
__global__ void relu(const float* x, float* y) {
  const float value = x[threadIdx.x];
  y[threadIdx.x] = value < 0 ? 0 : value;
}
#pragma kbench launch relu<<<1, N>>>(x, y)
