// For one block of 32 threads. Writes the number of right elements of A B + 1, doubled.
#include <cuda_fp16.h>
#include <mma.h>

using namespace nvcuda;

template <int M, int N, wmma::layout_t kLayout>
__global__ void product(int* y) {
  constexpr int K = 16;
  __shared__ __align__(32) half a[M][K], b[N][K];
  __shared__ __align__(32) float d[M * N];
  for (int i = threadIdx.x; i < M * K; i += 32) a[i / K][i % K] = __int2half_rn(i % 7);
  for (int i = threadIdx.x; i < N * K; i += 32) b[i / K][i % K] = __int2half_rn(i % 11);
  __syncthreads();

  wmma::fragment<wmma::matrix_a, M, N, K, half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, M, N, K, half, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, M, N, K, float> sum;
  wmma::fill_fragment(sum, 1.0f);
  wmma::load_matrix_sync(left, &a[0][0], K);
  wmma::load_matrix_sync(right, &b[0][0], K);
  wmma::mma_sync(sum, left, right, sum);
  for (int i = 0; i < sum.num_elements; ++i) sum.x[i] *= 2;
  constexpr bool kByRows = kLayout == wmma::mem_row_major;
  wmma::store_matrix_sync(d, sum, kByRows ? N : M, kLayout);
  __syncthreads();

  for (int i = threadIdx.x; i < M * N; i += 32) {
    const int row = kByRows ? i / N : i % M, column = kByRows ? i % N : i / M;
    int expected = 1;
    for (int k = 0; k < K; ++k) expected += (row * K + k) % 7 * ((column * K + k) % 11);
    atomicAdd(y, d[i] == 2 * expected);
  }
}
