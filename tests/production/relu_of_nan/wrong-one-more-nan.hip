// It must be NaN nowhere else.
__global__ void relu(const float* x, float* y) {
  const float value = x[threadIdx.x];
  y[threadIdx.x] = threadIdx.x == 7 ? nanf("") : value < 0 ? 0 : value;
}
#pragma kbench launch relu<<<1, N>>>(x, y)
