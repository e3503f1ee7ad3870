// Sorting by expert: routes[starts[e]] up to routes[starts[e + 1]] are the places where the flat
// tensor `experts` holds e, in any order.
// Data:   experts [T, K], routes [T * K] and starts [E + 1]; int32; E <= 512.
// Launch: two launches of the same few blocks, with a thread for each expert.
// Method: a counting sort. Each block counts its share of the routes. From all those counts it
//         knows where its routes to each expert go, and deals them out with shared atomics.
// Cost:   bound by the launches and their latencies; a batch's routes are under a megabyte.
#include <hip/hip_runtime.h>

#include "../../common/reduce.h"

constexpr int kThreads = 512;
constexpr int kBatch = 4;

// Calls visit(route, expert) for this thread's share. Its loads are in flight a batch at a time.
template <class Visit>
__device__ __forceinline__ void for_each_route(const int* experts, int count, Visit visit) {
  const int stride = gridDim.x * kThreads;
  for (int first = blockIdx.x * kThreads + threadIdx.x; first < count; first += kBatch * stride) {
    int batch[kBatch];
#pragma unroll
    for (int i = 0; i < kBatch; ++i) batch[i] = experts[min(first + i * stride, count - 1)];
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      if (first + i * stride < count) visit(first + i * stride, batch[i]);
    }
  }
}

// The sum of the values of this thread and of those before it.
__device__ __forceinline__ int running_sum(int value) {
  __shared__ int of_wave[kThreads / kb::kWaveSize];
#pragma unroll
  for (int distance = 1; distance < kb::kWaveSize; distance *= 2) {
    const int earlier = __shfl_up(value, distance);
    if (kb::lane_index() >= distance) value += earlier;
  }
  if (kb::lane_index() == kb::kWaveSize - 1) of_wave[kb::wave_index()] = value;
  __syncthreads();
  for (int wave = 0; wave < kb::wave_index(); ++wave) value += of_wave[wave];
  return value;
}

__global__ void __launch_bounds__(kThreads)
    count_routes(const int* __restrict__ experts, int* __restrict__ counts, int count) {
  __shared__ int of_expert[kThreads];
  of_expert[threadIdx.x] = 0;
  __syncthreads();
  for_each_route(experts, count, [&](int, int expert) { atomicAdd(&of_expert[expert], 1); });
  __syncthreads();
  counts[blockIdx.x * kThreads + threadIdx.x] = of_expert[threadIdx.x];
}

__global__ void __launch_bounds__(kThreads)
    place_routes(const int* __restrict__ experts, const int* __restrict__ counts,
                 int* __restrict__ routes, int* __restrict__ starts, int count, int expert_count) {
  int total = 0;
  int in_earlier_blocks = 0;
#pragma unroll 8
  for (unsigned block = 0; block < gridDim.x; ++block) {
    if (block == blockIdx.x) in_earlier_blocks = total;
    total += counts[block * kThreads + threadIdx.x];
  }
  const int start = running_sum(total) - total;
  if (blockIdx.x == 0) {
    if (threadIdx.x < expert_count) starts[threadIdx.x] = start;
    if (threadIdx.x == 0) starts[expert_count] = count;
  }

  __shared__ int next[kThreads];
  next[threadIdx.x] = start + in_earlier_blocks;
  __syncthreads();
  for_each_route(experts, count,
                 [&](int route, int expert) { routes[atomicAdd(&next[expert], 1)] = route; });
}

#pragma kbench require E <= kThreads
// Every block reads the counts of all, so they must be few.
#pragma kbench let blocks = min(32, compute_units, T * K / (kBatch * kThreads) + 1)
#pragma kbench scratch int counts[blocks * kThreads]
#pragma kbench launch count_routes<<<blocks, kThreads>>>(experts, counts, T * K)
#pragma kbench launch place_routes<<<blocks, kThreads>>>(experts, counts, routes, starts, T * K, E)
