// Turns each matrix a quarter turn: a transpose, then a reversal of each row. Both pass through
// shared memory, where threads read what other waves wrote, so both need their barrier.
#include <hip/hip_runtime.h>

constexpr int kTile = 16;

__global__ void transpose(const float* x, float* turned, int rows, int cols) {
  __shared__ float tile[kTile][kTile + 1];
  const int matrix = blockIdx.z * rows * cols;
  const int top = blockIdx.y * kTile;
  const int left = blockIdx.x * kTile;
  const int i = threadIdx.y;
  const int j = threadIdx.x;
  if (top + i < rows && left + j < cols) tile[i][j] = x[matrix + (top + i) * cols + left + j];
  __syncthreads();
  if (left + i < cols && top + j < rows) turned[matrix + (left + i) * rows + top + j] = tile[j][i];
}

__global__ void reverse_rows(const float* turned, float* out, int length) {
  extern __shared__ float row[];
  const int first = blockIdx.x * length;
  for (int i = threadIdx.x; i < length; i += blockDim.x) row[i] = turned[first + i];
  __syncthreads();
  for (int i = threadIdx.x; i < length; i += blockDim.x) out[first + i] = row[length - 1 - i];
}

#pragma kbench scratch float turned[numel(x)]
#pragma kbench launch transpose<<<dim3(cdiv(C, kTile), cdiv(R, kTile), B), \
                                  dim3(kTile, kTile, 1)>>>(x, turned, R, C)
#pragma kbench launch reverse_rows<<<B * C, 128, R * sizeof(float)>>>(turned, out, R)
