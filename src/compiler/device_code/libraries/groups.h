// Cooperative groups: the grid's indices, blocks, and tiles of at most a wave.
// clang-format off
#if KBENCH_AMD  // hipRTC builds in its own, which has no reduce or scan.
#define cooperative_groups kbench_cooperative_groups
#endif
namespace cooperative_groups {

struct thread_block {
  KBENCH_COLLECTIVE static void sync() { __syncthreads(); }
  KBENCH_COLLECTIVE static unsigned thread_rank() { return kbench_group::block_rank(); }
  KBENCH_COLLECTIVE static unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
  KBENCH_COLLECTIVE static unsigned num_threads() { return size(); }
  KBENCH_COLLECTIVE static dim3 group_index() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
  KBENCH_COLLECTIVE static dim3 thread_index() { return {threadIdx.x, threadIdx.y, threadIdx.z}; }
  KBENCH_COLLECTIVE static dim3 dim_threads() { return {blockDim.x, blockDim.y, blockDim.z}; }
  KBENCH_COLLECTIVE static dim3 group_dim() { return dim_threads(); }
};
KBENCH_COLLECTIVE thread_block this_thread_block() { return {}; }

struct grid_group {
  using Count = unsigned long long;
  KBENCH_COLLECTIVE static Count num_blocks() { return Count{gridDim.x} * gridDim.y * gridDim.z; }
  KBENCH_COLLECTIVE static Count block_rank() {
    return (Count{blockIdx.z} * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  KBENCH_COLLECTIVE static Count size() { return num_blocks() * thread_block::size(); }
  KBENCH_COLLECTIVE static Count num_threads() { return size(); }
  KBENCH_COLLECTIVE static Count thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
};
KBENCH_COLLECTIVE grid_group this_grid() { return {}; }

template <unsigned Size, class Parent = void> struct thread_block_tile {
  using Lanes = kbench_group::Tile<Size>;
  unsigned parent_size;

  KBENCH_COLLECTIVE operator thread_block_tile<Size>() const requires(!std::is_void_v<Parent>) {
    return {parent_size};
  }
  KBENCH_COLLECTIVE static void sync() { Lanes::sync(); }
  KBENCH_COLLECTIVE static unsigned thread_rank() { return Lanes::rank(); }
  KBENCH_COLLECTIVE static constexpr unsigned size() { return Size; }
  KBENCH_COLLECTIVE static constexpr unsigned num_threads() { return Size; }
  KBENCH_COLLECTIVE unsigned meta_group_size() const { return (parent_size + Size - 1) / Size; }
  KBENCH_COLLECTIVE unsigned meta_group_rank() const {
    return kbench_group::block_rank() % parent_size / Size;
  }

  template <class T> KBENCH_COLLECTIVE static T shfl(T value, int rank) {
    return Lanes::from(value, rank);
  }
  template <class T> KBENCH_COLLECTIVE static T shfl_up(T value, unsigned by) {
    return shfl(value, thread_rank() - (by <= thread_rank() ? by : 0));
  }
  template <class T> KBENCH_COLLECTIVE static T shfl_down(T value, unsigned by) {
    return shfl(value, thread_rank() + (thread_rank() + by < Size ? by : 0));
  }
  template <class T> KBENCH_COLLECTIVE static T shfl_xor(T value, unsigned bits) {
    return shfl(value, thread_rank() ^ bits);
  }
  KBENCH_COLLECTIVE static std::conditional_t<Size <= 32, unsigned, unsigned long long>
  ballot(int vote) { return (__ballot_sync(Lanes::mask(), vote) & Lanes::mask()) >> Lanes::first(); }
  KBENCH_COLLECTIVE static int any(int vote) { return ballot(vote) != 0; }
  KBENCH_COLLECTIVE static int all(int vote) { return ballot(!vote) == 0; }
};
template <unsigned Size, class Parent>
KBENCH_COLLECTIVE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return {parent.size()};
}

template <class Group> KBENCH_COLLECTIVE auto sync(const Group& group) -> decltype(group.sync()) {
  group.sync();
}

#define KBENCH_FUNCTOR(name, ...) \
  template <class T> struct name { __device__ T operator()(T a, T b) const { return __VA_ARGS__; } };
KBENCH_FUNCTOR(plus, a + b) KBENCH_FUNCTOR(less, b < a ? b : a) KBENCH_FUNCTOR(greater, a < b ? b : a)
KBENCH_FUNCTOR(bit_and, a & b) KBENCH_FUNCTOR(bit_or, a | b) KBENCH_FUNCTOR(bit_xor, a ^ b)
#undef KBENCH_FUNCTOR

template <unsigned Size, class Parent, class T, class Combine>
KBENCH_COLLECTIVE T reduce(const thread_block_tile<Size, Parent>& tile, T value, Combine combine) {
  return tile.shfl(kbench_group::Tile<Size>::reduce(value, combine), 0);
}
template <unsigned Size, class Parent, class T, class Combine = plus<T>>
KBENCH_COLLECTIVE T inclusive_scan(const thread_block_tile<Size, Parent>&, T value,
                                   Combine combine = {}) {
  return kbench_group::Tile<Size>::scan(value, combine);
}
template <unsigned Size, class Parent, class T, class Combine = plus<T>>
KBENCH_COLLECTIVE T exclusive_scan(const thread_block_tile<Size, Parent>& tile, T value,
                                   Combine combine = {}) {
  const T before = tile.shfl_up(kbench_group::Tile<Size>::scan(value, combine), 1);
  return tile.thread_rank() == 0 ? T{} : before;
}

// The copy is made at once.
template <class Group>
KBENCH_COLLECTIVE void memcpy_async(const Group& group, void* to, const void* from, size_t bytes) {
  for (size_t i = group.thread_rank(); i < bytes; i += group.size()) {
    static_cast<char*>(to)[i] = static_cast<const char*>(from)[i];
  }
}
template <class Group> KBENCH_COLLECTIVE void wait(const Group& group) { group.sync(); }
template <unsigned, class Group> KBENCH_COLLECTIVE void wait_prior(const Group& group) { group.sync(); }

}  // namespace cooperative_groups
// clang-format on
