// A row of 16-bit elements that a block holds in registers, so that it is read only once.
// Launch: one block per row, of cdiv(cols, 64 * kHeldPerThread) * 64 threads. 8 divides cols.
#pragma once

#include "pack.h"

namespace kb {

constexpr int kHeldPacks = 4;
constexpr int kHeldWidth = 8;
constexpr int kHeldPerThread = kHeldPacks * kHeldWidth;
constexpr int kMostHeldThreads = 1024;

// Calls visit(i, col) for each of this thread's packs that lies in the row.
template <class Visit>
__device__ __forceinline__ void for_each_held(int cols, Visit visit) {
#pragma unroll
  for (int i = 0; i < kHeldPacks; ++i) {
    const int col = (i * blockDim.x + threadIdx.x) * kHeldWidth;
    if (col < cols) visit(i, col);
  }
}

template <class T>
class HeldRow {
 public:
  using Values = Pack<float, kHeldWidth>;

  // The loads are all in flight together.
  __device__ __forceinline__ HeldRow(const T* row, int cols) {
    for_each_held(cols, [&](int i, int col) { packs_[i] = load_pack<kHeldWidth>(row + col); });
  }

  __device__ __forceinline__ Values operator[](int i) const {
    return convert_pack<float>(packs_[i]);
  }

 private:
  Pack<T, kHeldWidth> packs_[kHeldPacks];
};

}  // namespace kb
