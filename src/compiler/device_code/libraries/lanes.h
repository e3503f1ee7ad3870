// What the stand-ins for cooperative groups, CUB and WMMA share.
// clang-format off
// On the CPU device, lanes that have parted find each other again only in inlined code.
#define KBENCH_COLLECTIVE __device__ __attribute__((always_inline)) inline

namespace kbench_group {

KBENCH_COLLECTIVE unsigned block_rank() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

// Runs of `Size` lanes in a wave.
template <unsigned Size> struct Tile {
  static_assert(Size > 0 && Size <= KBENCH_WAVE_SIZE && (Size & (Size - 1)) == 0,
                "kbench_unsupported_tile");

  KBENCH_COLLECTIVE static unsigned rank() { return block_rank() % Size; }
  KBENCH_COLLECTIVE static unsigned first() { return block_rank() % KBENCH_WAVE_SIZE - rank(); }
  KBENCH_COLLECTIVE static unsigned long long mask() { return ~0ull >> (64 - Size) << first(); }
  KBENCH_COLLECTIVE static void sync() { __syncwarp(mask()); }

  // The value of the lane with this rank, of any type.
  template <class T> KBENCH_COLLECTIVE static T from(T value, unsigned source) {
    int words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof value);
    for (int& word : words) word = __shfl_sync(mask(), word, source, Size);
    __builtin_memcpy(static_cast<void*>(&value), words, sizeof value);
    return value;
  }

  // Lanes are combined in their order, so `combine` need not commute.
  template <class T, class Combine> KBENCH_COLLECTIVE static T scan(T value, Combine combine) {
    for (unsigned step = 1; step < Size; step *= 2) {
      const T before = from(value, rank() - step);
      if (rank() >= step) value = combine(before, value);
    }
    return value;
  }

  // The result for the first `count` lanes, in the first.
  template <class T, class Combine>
  KBENCH_COLLECTIVE static T reduce(T value, Combine combine, unsigned count = Size) {
    for (unsigned step = 1; step < Size; step *= 2) {
      const T after = from(value, rank() + step);
      if (rank() + step < count) value = combine(value, after);
    }
    return value;
  }
};

}  // namespace kbench_group
// clang-format on
