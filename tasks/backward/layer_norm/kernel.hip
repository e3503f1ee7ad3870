// Layer norm's backward pass. With n = (x - mean) * rstd and g = grad_out * gamma:
// grad_x = rstd * (g - row mean of g - n * row mean of g * n); grad_gamma and grad_beta are the
// column sums of grad_out * n and of grad_out.
// Data:   grad_out, x, grad_x [B, D]; mean, rstd [B, 1]; the others [D]; fp32; any D up to 8192.
// Launch: as many blocks as the device holds, which share the rows; then one per 16 column sums.
// Method: a thread keeps 8 columns of a row in registers while the block finds the row's means, and
//         sums them over all its rows. The blocks' sums are added in a fixed order, so the result
//         is repeatable.
// Cost:   bound by memory bandwidth; reads grad_out and x once, and writes grad_x once.
#include <hip/hip_runtime.h>

#include "../../common/pack.h"
#include "../../common/reduce.h"

constexpr int kMostThreads = 1024;
constexpr int kHeld = 8;

// A thread's columns of one row. Those past the end are 0.
template <int Width>
struct Share {
  kb::Pack<float, Width> packs[kHeld / Width] = {};

  static __device__ __forceinline__ int col(int pack) {
    return (pack * blockDim.x + threadIdx.x) * Width;
  }
  __device__ __forceinline__ float& operator[](int i) { return packs[i / Width][i % Width]; }

  __device__ __forceinline__ void load(const float* row, int cols) {
#pragma unroll
    for (int i = 0; i < kHeld / Width; ++i) {
      if (col(i) < cols) packs[i] = kb::load_pack<Width>(row + col(i));
    }
  }
  __device__ __forceinline__ void store(float* row, int cols) const {
#pragma unroll
    for (int i = 0; i < kHeld / Width; ++i) {
      if (col(i) < cols) kb::store_pack(row + col(i), packs[i]);
    }
  }
};

// Of g, and of g * n. It is its own reduction.
struct RowSums {
  float plain;
  float weighted;

  static __device__ __forceinline__ RowSums identity() { return {0.0f, 0.0f}; }
  static __device__ __forceinline__ RowSums combine(RowSums a, RowSums b) {
    return {a.plain + b.plain, a.weighted + b.weighted};
  }
};

__device__ __forceinline__ RowSums shuffle_xor(RowSums sums, int mask) {
  return {kb::shuffle_xor(sums.plain, mask), kb::shuffle_xor(sums.weighted, mask)};
}

template <int Width>
__global__ void __launch_bounds__(kMostThreads)
    row_gradients(const float* __restrict__ grad_out, const float* __restrict__ x,
                  const float* __restrict__ gamma, const float* __restrict__ mean,
                  const float* __restrict__ rstd, float* __restrict__ grad_x,
                  float* __restrict__ gamma_parts, float* __restrict__ beta_parts, int rows,
                  int cols) {
  Share<Width> gain, of_gamma, of_beta;
  gain.load(gamma, cols);
  for (int64_t row = blockIdx.x; row < rows; row += gridDim.x) {
    Share<Width> g, n;
    g.load(grad_out + row * cols, cols);
    n.load(x + row * cols, cols);
    const float centre = mean[row];
    const float scale = rstd[row];

    RowSums sums = RowSums::identity();
#pragma unroll
    for (int i = 0; i < kHeld; ++i) {
      n[i] = (n[i] - centre) * scale;
      of_gamma[i] += g[i] * n[i];
      of_beta[i] += g[i];
      g[i] *= gain[i];
      sums = RowSums::combine(sums, {g[i], g[i] * n[i]});
    }
    sums = kb::block_reduce<RowSums>(sums);

    const float share = 1.0f / cols;
#pragma unroll
    for (int i = 0; i < kHeld; ++i) {
      g[i] = (g[i] - (sums.plain + n[i] * sums.weighted) * share) * scale;
    }
    g.store(grad_x + row * cols, cols);
  }
  of_gamma.store(gamma_parts + blockIdx.x * cols, cols);
  of_beta.store(beta_parts + blockIdx.x * cols, cols);
}

constexpr int kSide = 16;
constexpr int kSquare = kSide * kSide;

// A square of threads: each row of it sums every 16th part.
__global__ void __launch_bounds__(kSquare)
    add_parts(const float* __restrict__ parts, float* __restrict__ out, int count, int cols) {
  __shared__ float sums[kSide][kSide];
  const int col = blockIdx.x * kSide + threadIdx.x;
  float sum = 0.0f;
  if (col < cols) {
#pragma unroll 8
    for (int part = threadIdx.y; part < count; part += kSide) sum += parts[part * cols + col];
  }
  sums[threadIdx.y][threadIdx.x] = sum;
  __syncthreads();
  if (threadIdx.y > 0 || col >= cols) return;
  for (int i = 1; i < kSide; ++i) sum += sums[i][threadIdx.x];
  out[col] = sum;
}

#pragma kbench require D <= kHeld * kMostThreads
#pragma kbench let threads = 64 * cdiv(D, 64 * kHeld)
#pragma kbench let blocks = min(B, compute_units * (kMostThreads / threads))
#pragma kbench scratch float gamma_parts[blocks * D]
#pragma kbench scratch float beta_parts[blocks * D]
#pragma kbench launch row_gradients<D % 4 == 0 ? 4 : 1><<<blocks, threads>>> \
    (grad_out, x, gamma, mean, rstd, grad_x, gamma_parts, beta_parts, B, D)
#pragma kbench launch add_parts<<<cdiv(D, kSide), dim3(kSide, kSide)>>> \
    (gamma_parts, grad_gamma, blocks, D)
#pragma kbench launch add_parts<<<cdiv(D, kSide), dim3(kSide, kSide)>>> \
    (beta_parts, grad_beta, blocks, D)
