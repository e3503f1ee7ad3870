// Sorts the terms of a dot product before it adds them. kbench's own CUB has no sort.
#include <hip/hip_fp16.h>

#include <hipcub/block/block_radix_sort.hpp>
#include <hipcub/block/block_reduce.hpp>

// hipCUB has a template parameter of this name.
#pragma kbench tune ITEMS_PER_THREAD 1 2

__global__ void __launch_bounds__(64) product(const __half* a, const __half* b, float* out) {
  using Sort = hipcub::BlockRadixSort<float, 64, ITEMS_PER_THREAD>;
  using Reduce = hipcub::BlockReduce<float, 64>;
  __shared__ Sort::TempStorage for_sort;
  __shared__ Reduce::TempStorage for_sum;
  const int k = threadIdx.x;
  float terms[ITEMS_PER_THREAD] = {};
  if (k < 16) terms[0] = float(a[blockIdx.x / 16 * 16 + k]) * float(b[16 * k + blockIdx.x % 16]);
  Sort(for_sort).Sort(terms);
  const float sum = Reduce(for_sum).Sum(terms);
  if (k == 0) out[blockIdx.x] = sum;
}

#pragma kbench launch product<<<256, 64>>>(a, b, out)
