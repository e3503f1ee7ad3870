// out = 2 x, with names from headers for the device outside any function, where the host sees them.
#include <cooperative_groups.h>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <curand_kernel.h>
#include <math_constants.h>
#include <mma.h>
#include <cub/block/block_reduce.cuh>
using namespace nvcuda;
namespace cg = cooperative_groups;
using Frag = wmma::fragment<wmma::accumulator, 16, 16, 16, float>;
typedef cub::BlockReduce<float, 64> Reduce;
__device__ float part(cg::thread_block_tile<32> t, Frag& f) {
  wmma::fill_fragment(f, 0.f);
  return t.shfl(f.x[0], 0);
}
__host__ __device__ inline float both(float v) { return fmaxf(v, -CUDART_INF_F) * rsqrtf(1.f); }
__global__ void k(const float* x, float* out, int n, float one, curandState* s) {
  __shared__ Reduce::TempStorage tmp;
  Frag f;
  float z = Reduce(tmp).Sum(part(cg::tiled_partition<32>(cg::this_thread_block()), f));
  for (int i = threadIdx.x; i < n; i += 64) out[i] = 2 * both(x[i]) * one + (threadIdx.x ? 0 : z);
}
extern "C" void solve(const float* x, float* out, int N) {
  curandState* s;
  cudaMalloc(&s, sizeof *s);
  k<<<1, min(64, 64)>>>(x, out, N, both(1), s);
}
