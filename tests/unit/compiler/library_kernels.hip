// Each kernel is for one block of 96 threads, and writes 1 for each thread that got what it should.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_pipeline.h>

#include <cub/cub.cuh>

namespace cg = cooperative_groups;

constexpr int kThreads = 96;

__device__ int sum_below(int n) { return n * (n - 1) / 2; }

__global__ void groups(int* y) {
  const cg::thread_block block = cg::this_thread_block();
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  const auto eight = cg::tiled_partition<8>(warp);
  const int t = block.thread_rank(), lane = t % 32, first = t - lane;
  bool right = cg::this_grid().thread_rank() == t && block.size() == kThreads;
  right &= warp.meta_group_rank() == t / 32 && warp.meta_group_size() == 3;
  right &= eight.meta_group_rank() == lane / 8 && eight.thread_rank() == t % 8;
  right &= cg::reduce(warp, t, cg::plus<int>()) == sum_below(first + 32) - sum_below(first);
  right &= cg::reduce(eight, t + 0.5, cg::greater<double>()) == (t | 7) + 0.5;
  right &= cg::inclusive_scan(warp, 2) == 2 * lane + 2;
  right &= cg::exclusive_scan(eight, 3) == t % 8 * 3;
  right &= warp.shfl(t, 5) == first + 5;
  right &= warp.shfl_down(t, 4) == (lane < 28 ? t + 4 : t);
  right &= eight.shfl_up(t, 2) == (t % 8 < 2 ? t : t - 2);
  right &= eight.shfl_xor(t, 1) == (t ^ 1);
  right &= warp.ballot(lane == t / 32) == 1u << t / 32;
  right &= eight.any(t == 41) == (t / 8 == 5);
  right &= eight.all(t != 41) == (t / 8 != 5);
  y[t] = right;
}

__global__ void copies(int* y) {
  __shared__ int first[kThreads], second[kThreads];
  const cg::thread_block block = cg::this_thread_block();
  const int t = threadIdx.x, mirror = kThreads - 1 - t;
  y[t] = t;
  cg::sync(block);
  cg::memcpy_async(block, first, y, sizeof first);
  cg::wait(block);
  __pipeline_memcpy_async(&second[t], &y[mirror], sizeof(int));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  block.sync();
  y[t] = first[mirror] == mirror && second[mirror] == t;
}

struct RunningSum {
  int sum;
  __device__ int operator()(int more) { return (sum += more) - more; }
};

__global__ void reductions(int* y) {
  using Sum = cub::BlockReduce<int, kThreads>;
  using Best = hipcub::BlockReduce<cub::KeyValuePair<int, float>, kThreads>;
  using Warp = cub::WarpReduce<int, 16>;
  __shared__ Sum::TempStorage sum;
  __shared__ Best::TempStorage best;
  __shared__ Warp::TempStorage warps[kThreads / 16];
  const int t = threadIdx.x;
  const int all = Sum(sum).Sum(t);
  __syncthreads();
  const int some = Sum(sum).Reduce(t, cub::Max(), 70);
  int items[2] = {t, 1};
  const int both = Sum().Sum(items);
  const int peak = Best(best).Reduce({t, t % 40 == 39 ? 2.0f : 1.0f}, cub::ArgMax()).key;
  const int part = Warp(warps[t / 16]).Sum(t);
  y[t] = (t != 0 ||
          (all == sum_below(kThreads) && some == 69 && both == all + kThreads && peak == 39)) &&
         (t % 16 != 0 || part == sum_below(t + 16) - sum_below(t));
}

__global__ void scans(int* y) {
  using Scan = cub::BlockScan<int, kThreads>;
  using Warp = cub::WarpScan<int, 32>;
  using Load = cub::BlockLoad<int, kThreads, 2>;
  using Store = cub::BlockStore<int, kThreads, 1, cub::BLOCK_STORE_STRIPED>;
  __shared__ Scan::TempStorage scan[5];
  __shared__ Warp::TempStorage warps[kThreads / 32];
  __shared__ Load::TempStorage load;
  __shared__ Store::TempStorage store;
  const int t = threadIdx.x;
  int got, total, items[2], right[1];
  Scan(scan[0]).InclusiveSum(t, got, total);
  right[0] = got == sum_below(t + 1) && total == sum_below(kThreads);
  Scan(scan[1]).ExclusiveScan(t, got, 50, cub::Max());
  right[0] &= got == max(50, t - 1);
  Warp(warps[t / 32]).ExclusiveSum(1, got);
  right[0] &= got == t % 32;

  y[t] = t;
  __syncthreads();
  Load(load).Load(y, items, kThreads, 0);
  const int even = min(2 * t, kThreads), odd = min(2 * t + 1, kThreads);
  int sums[2];
  RunningSum running{1000};
  Scan(scan[2]).ExclusiveSum(items, sums, running);
  right[0] &= sums[0] == 1000 + sum_below(even) && sums[1] == 1000 + sum_below(odd);
  Scan(scan[3]).InclusiveSum(items, sums, running);
  right[0] &= sums[1] == 1000 + sum_below(kThreads) + sum_below(min(odd + 1, kThreads));
  Scan(scan[4]).InclusiveSum(items, items);
  right[0] &= items[0] == sum_below(odd);
  Store(store).Store(y, right);
}
