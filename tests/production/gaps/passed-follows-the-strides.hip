// It leaves the gaps alone.
__global__ void add(float* x, const float* bias, float* y, int x_pitch, int y_pitch) {
  const int r = blockIdx.x, c = threadIdx.x;
  y[r * y_pitch + c] = x[c * x_pitch + r] + bias[c];
}
#pragma kbench launch add<<<R, C>>>(x, bias, y, stride(x, 1), stride(y, 0))
