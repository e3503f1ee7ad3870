// One block for each row. Fp8 is any library's type of the device's format.
#pragma once

template <class Fp8>
__global__ void add(const float* x, float* residual, const Fp8* bias, Fp8* q, int D, long x_stride,
                    long q_stride) {
  const long row = blockIdx.x;
  for (int i = threadIdx.x; i < D; i += blockDim.x) {
    const float total = residual[row * D + i] + x[row * x_stride + i] + float(bias[i]);
    residual[row * D + i] = total;
    q[row * q_stride + i] = Fp8(total);
  }
}
