// HIP's cooperative groups, where they go beyond kbench's.
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>

namespace cg = cooperative_groups;

__global__ void product(const __half* a, const __half* b, float* out) {
  const cg::thread_group lanes = cg::tiled_partition(cg::this_thread_block(), 16);
  const cg::coalesced_group active = cg::coalesced_threads();
  const int k = lanes.thread_rank();
  float sum = float(a[blockIdx.x / 16 * 16 + k]) * float(b[16 * k + blockIdx.x % 16]);
  for (int step = 8; step > 0; step /= 2) sum += active.shfl_down(sum, step);
  if (k == 0) out[blockIdx.x] = sum;
}

#pragma kbench launch product<<<256, 16>>>(a, b, out)
