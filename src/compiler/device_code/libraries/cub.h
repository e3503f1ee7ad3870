// The common block and warp parts of CUB and hipCUB. The choice of an algorithm is ignored, but for
// the striped arrangement.
// clang-format off
namespace kbench_cub {

#define KBENCH_FUNCTOR(name, ...)                                                       \
  struct name {                                                                         \
    template <class T> __device__ T operator()(T a, T b) const { return __VA_ARGS__; }  \
  };
KBENCH_FUNCTOR(Sum, a + b) KBENCH_FUNCTOR(Max, a < b ? b : a) KBENCH_FUNCTOR(Min, b < a ? b : a)
KBENCH_FUNCTOR(ArgMax, a.value < b.value || (a.value == b.value && b.key < a.key) ? b : a)
KBENCH_FUNCTOR(ArgMin, b.value < a.value || (a.value == b.value && b.key < a.key) ? b : a)
#undef KBENCH_FUNCTOR
using Plus = Sum;

template <class Key, class Value> struct KeyValuePair {
  Key key;
  Value value;

  KeyValuePair() = default;
  __device__ KeyValuePair(Key key, Value value) : key(key), value(value) {}
};

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, BLOCK_REDUCE_RAKING, BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
#define KBENCH_ARRANGEMENTS(name, prefix)                                               \
  enum name { prefix##DIRECT, prefix##STRIPED, prefix##VECTORIZE, prefix##TRANSPOSE,    \
              prefix##WARP_TRANSPOSE, prefix##WARP_TRANSPOSE_TIMESLICED };
KBENCH_ARRANGEMENTS(BlockLoadAlgorithm, BLOCK_LOAD_)
KBENCH_ARRANGEMENTS(BlockStoreAlgorithm, BLOCK_STORE_)
#undef KBENCH_ARRANGEMENTS

// Bytes, since a shared variable can have no constructor.
template <class T, int Count> struct Slots {
  alignas(T) char bytes[Count * sizeof(T)];
  __device__ T& operator[](int i) { return reinterpret_cast<T*>(bytes)[i]; }
};
template <class Storage> __device__ Storage& private_storage() {
#if KBENCH_CPU  // What __shared__ becomes in the user's code.
  static thread_local Storage storage;
#else
  __shared__ Storage storage;
#endif
  return storage;
}
struct NoStorage {};

// The forms of a scan, from scan(value, combine, before, total). That gives the inclusive result,
// and sets `before` in each thread but the first.
#define KBENCH_SCANS                                                                               \
  template <class F, class... Total> requires(sizeof...(Total) < 2)                                \
  KBENCH_COLLECTIVE void InclusiveScan(T in, T& out, F combine, Total&... total) {                 \
    T before = in, all = in;                                                                       \
    out = scan(in, combine, before, all);                                                          \
    (finish(out, all, combine, total), ...);                                                       \
  }                                                                                                \
  template <class F, class... Total> requires(std::is_same_v<Total, T> && ...)                     \
  KBENCH_COLLECTIVE void ExclusiveScan(T in, T& out, T first, F combine, Total&... total) {        \
    T before = in, all = in;                                                                       \
    scan(in, combine, before, all);                                                                \
    out = rank() == 0 ? first : combine(first, before);                                            \
    ((total = all), ...);                                                                          \
  }                                                                                                \
  template <class... Total> KBENCH_COLLECTIVE void InclusiveSum(T in, T& out, Total&... total) {   \
    InclusiveScan(in, out, Plus{}, total...);                                                      \
  }                                                                                                \
  template <class... Total> KBENCH_COLLECTIVE void ExclusiveSum(T in, T& out, Total&... total) {   \
    T all = in;                                                                                    \
    ExclusiveScan(in, out, T{}, Plus{}, all);                                                      \
    (finish(out, all, Plus{}, total), ...);                                                        \
  }                                                                                                \
  template <class F> KBENCH_COLLECTIVE void finish(T&, T all, F, T& total) { total = all; }

template <class T, int Lanes = KBENCH_WAVE_SIZE, int = 0> struct WarpReduce {
  using TempStorage = NoStorage;
  __device__ explicit WarpReduce(TempStorage&) {}
  template <class F> KBENCH_COLLECTIVE T Reduce(T in, F combine, int count = Lanes) {
    return kbench_group::Tile<Lanes>::reduce(in, combine, count);
  }
  KBENCH_COLLECTIVE T Sum(T in, int count = Lanes) { return Reduce(in, Plus{}, count); }
};

template <class T, int Lanes = KBENCH_WAVE_SIZE, int = 0> struct WarpScan : kbench_group::Tile<Lanes> {
  using Tile = kbench_group::Tile<Lanes>;
  using Tile::rank;
  using TempStorage = NoStorage;
  __device__ explicit WarpScan(TempStorage&) {}
  KBENCH_COLLECTIVE T Broadcast(T in, unsigned lane) { return Tile::from(in, lane); }
  template <class F> KBENCH_COLLECTIVE T scan(T in, F combine, T& before, T& all) {
    in = Tile::scan(in, combine);
    before = Tile::from(in, rank() - 1);
    all = Tile::from(in, Lanes - 1);
    return in;
  }
  KBENCH_SCANS
};

// A block as waves, each of which leaves one value in shared memory.
template <class T, int Threads> struct Block {
  using Wave = kbench_group::Tile<KBENCH_WAVE_SIZE>;
  static constexpr int kWaves = (Threads + KBENCH_WAVE_SIZE - 1) / KBENCH_WAVE_SIZE;
  struct TempStorage : Slots<T, kWaves + 1> {};
  TempStorage& slots;

  __device__ Block() : slots(private_storage<TempStorage>()) {}
  __device__ explicit Block(TempStorage& storage) : slots(storage) {}
  KBENCH_COLLECTIVE static int rank() { return kbench_group::block_rank(); }
  KBENCH_COLLECTIVE static int wave() { return rank() / KBENCH_WAVE_SIZE; }
};

template <class T, int X, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1, int Z = 1>
struct BlockReduce : Block<T, X * Y * Z> {
  using Base = Block<T, X * Y * Z>;
  using Base::Base, Base::slots, Base::rank, Base::wave, typename Base::Wave;

  template <class F> KBENCH_COLLECTIVE T Reduce(T in, F combine, int count = X * Y * Z) {
    count = std::min(count, X * Y * Z);
    in = Wave::reduce(in, combine, std::clamp(count - wave() * KBENCH_WAVE_SIZE, 0, KBENCH_WAVE_SIZE));
    if (Wave::rank() == 0) slots[wave()] = in;
    __syncthreads();
    for (int i = 1; rank() == 0 && i * KBENCH_WAVE_SIZE < count; ++i) in = combine(in, slots[i]);
    return in;
  }
  template <int N, class F> KBENCH_COLLECTIVE T Reduce(T (&in)[N], F combine) {
    T mine = in[0];
    for (int i = 1; i < N; ++i) mine = combine(mine, in[i]);
    return Reduce(mine, combine);
  }
  KBENCH_COLLECTIVE T Sum(T in, int count = X * Y * Z) { return Reduce(in, Plus{}, count); }
  template <int N> KBENCH_COLLECTIVE T Sum(T (&in)[N]) { return Reduce(in, Plus{}); }
};

template <class T, int X, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1>
struct BlockScan : Block<T, X * Y * Z> {
  using Base = Block<T, X * Y * Z>;
  using Base::Base, Base::slots, Base::rank, Base::wave, typename Base::Wave;

  template <class F> KBENCH_COLLECTIVE T scan(T in, F combine, T& before, T& all) {
    in = Wave::scan(in, combine);
    before = Wave::from(in, Wave::rank() - 1);
    if (Wave::rank() == KBENCH_WAVE_SIZE - 1 || rank() == X * Y * Z - 1) slots[wave()] = in;
    __syncthreads();
    all = slots[0];
    for (int i = 1; i < Base::kWaves; ++i) {
      if (i == wave()) {
        before = Wave::rank() == 0 ? all : combine(all, before);
        in = combine(all, in);
      }
      all = combine(all, slots[i]);
    }
    return in;
  }
  KBENCH_SCANS

  // The first wave asks a callback for what came before the block.
  template <class F, class Callback> KBENCH_COLLECTIVE void finish(T& out, T all, F combine, Callback& callback) {
    if (wave() == 0) all = callback(all);
    if (rank() == 0) slots[Base::kWaves] = all;
    __syncthreads();
    out = combine(slots[Base::kWaves], out);
  }

  template <int N, class F, class... Total>
  KBENCH_COLLECTIVE void InclusiveScan(T (&in)[N], T (&out)[N], F combine, Total&... total) {
    out[0] = in[0];
    for (int i = 1; i < N; ++i) out[i] = combine(out[i - 1], in[i]);
    T before = out[0], all = out[0];
    scan(out[N - 1], combine, before, all);
    for (int i = 0; i < N && rank() > 0; ++i) out[i] = combine(before, out[i]);
    (finish(out[0], all, combine, total), ...);
    for (int i = 1; i < N && (!std::is_same_v<Total, T> || ...); ++i) {
      out[i] = combine(slots[Base::kWaves], out[i]);
    }
  }
  template <int N, class... Total>
  KBENCH_COLLECTIVE void InclusiveSum(T (&in)[N], T (&out)[N], Total&... total) {
    InclusiveScan(in, out, Plus{}, total...);
  }
  template <int N, class... Total>
  KBENCH_COLLECTIVE void ExclusiveSum(T (&in)[N], T (&out)[N], Total&... total) {
    T sum = in[0];
    for (int i = 1; i < N; ++i) sum = sum + in[i];
    ExclusiveSum(sum, sum, total...);
    for (int i = 0; i < N; ++i) {
      const T item = in[i];
      out[i] = sum;
      sum = sum + item;
    }
  }
};
#undef KBENCH_SCANS

template <int Threads, int N, bool Striped> struct Items {
  using TempStorage = NoStorage;
  Items() = default;
  __device__ explicit Items(TempStorage&) {}
  __device__ static int place(int i) {
    return Striped ? i * Threads + kbench_group::block_rank() : kbench_group::block_rank() * N + i;
  }
};

template <class T, int X, int N, BlockLoadAlgorithm How = BLOCK_LOAD_DIRECT, int Y = 1, int Z = 1>
struct BlockLoad : Items<X * Y * Z, N, How == BLOCK_LOAD_STRIPED> {
  using BlockLoad::Items::Items;
  template <class From, class... Default>
  __device__ void Load(From from, T (&items)[N], int count = INT_MAX, Default... otherwise) {
    for (int i = 0; i < N; ++i) {
      if (this->place(i) < count) items[i] = from[this->place(i)];
      else ((items[i] = otherwise), ...);
    }
  }
};

template <class T, int X, int N, BlockStoreAlgorithm How = BLOCK_STORE_DIRECT, int Y = 1, int Z = 1>
struct BlockStore : Items<X * Y * Z, N, How == BLOCK_STORE_STRIPED> {
  using BlockStore::Items::Items;
  template <class To> __device__ void Store(To to, T (&items)[N], int count = INT_MAX) {
    for (int i = 0; i < N && this->place(i) < count; ++i) to[this->place(i)] = items[i];
  }
};

}  // namespace kbench_cub
// Both are aliases, so that a file may declare either to be the other.
namespace cub = kbench_cub;
namespace hipcub = kbench_cub;
// clang-format on
