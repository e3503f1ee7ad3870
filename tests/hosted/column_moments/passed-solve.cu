// Right: a C launcher that sizes its grid from the device, and reduces in two passes through a
// cudaMalloc temporary.
#include <cuda_runtime.h>
#include <algorithm>
#include <iostream>

__global__ void partial_sums(const float* x, float2* partial, int M, int N) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (col >= N) return;
  float2 acc = make_float2(0.0f, 0.0f);
  for (int row = blockIdx.y; row < M; row += gridDim.y) {
    const float v = x[(size_t)row * N + col];
    acc.x += v;
    acc.y += v * v;
  }
  partial[(size_t)blockIdx.y * N + col] = acc;
}

__global__ void finish(const float2* partial, float* mean, float* mean_square, int parts, int M,
                       int N) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (col >= N) return;
  float sum = 0.0f, squares = 0.0f;
  for (int p = 0; p < parts; ++p) {
    sum += partial[(size_t)p * N + col].x;
    squares += partial[(size_t)p * N + col].y;
  }
  mean[col] = sum / M;
  mean_square[col] = squares / M;
}

extern "C" void solve(const float* x, float* mean, float* mean_square, int M, int N) {
  cudaDeviceProp prop;
  cudaGetDeviceProperties(&prop, 0);
  const int parts = std::min(M, prop.multiProcessorCount);
  const int blocks = (N + 127) / 128;

  float2* partial = nullptr;
  cudaMalloc(&partial, sizeof(float2) * parts * N);
  partial_sums<<<dim3(blocks, parts), 128>>>(x, partial, M, N);
  finish<<<blocks, 128>>>(partial, mean, mean_square, parts, M, N);
  const cudaError_t err = cudaDeviceSynchronize();
  if (err != cudaSuccess) std::cerr << "solve: " << cudaGetErrorString(err) << std::endl;
  cudaFree(partial);
}
