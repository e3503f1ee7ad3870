// Hopper's own instructions, as NVIDIA's PTX manual describes them: barriers in shared memory, the
// copy engine, and wgmma. Sums and left operands lie in registers as in matrix_unit_mma.h.
#pragma once

#include "hopper.h"
#include "matrix_unit.h"

namespace kb::hopper {

__device__ __forceinline__ unsigned shared_address(const void* pointer) {
  return __cvta_generic_to_shared(pointer);
}

// The compiler can tell that this is the same in all lanes, and keeps it in a uniform register.
__device__ __forceinline__ int uniform_wave_index() { return __shfl(wave_index(), 0); }

__device__ __forceinline__ bool is_chosen_lane() {
  int chosen;
  asm volatile("{ .reg .pred p; elect.sync _|p, 0xffffffff; selp.b32 %0, 1, 0, p; }"
               : "=r"(chosen));
  return chosen;
}

// The copying group gives its registers to the two that multiply.
__device__ __forceinline__ void give_registers() {
  asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
}
__device__ __forceinline__ void take_registers() {
  asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
}

// After this, every block of the cluster may use the others' barriers.
template <int Blocks>
__device__ __forceinline__ void sync_cluster() {
  asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  __syncthreads();
  if constexpr (Blocks > 1) {
    asm volatile("barrier.cluster.arrive.relaxed.aligned; barrier.cluster.wait.aligned;" ::
                     : "memory");
  }
}

// One group waits at a numbered gate until the other has opened it.
__device__ __forceinline__ void await_gate(int gate) {
  asm volatile("bar.sync %0, %1;" ::"r"(gate), "n"(2 * kGroupThreads) : "memory");
}
__device__ __forceinline__ void open_gate(int gate) {
  asm volatile("bar.arrive %0, %1;" ::"r"(gate), "n"(2 * kGroupThreads) : "memory");
}

// A phase ends when all its arrivals, and the bytes that they announced, have come.
class Barrier {
 public:
  __device__ __forceinline__ void init(int arrivals) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(address()), "r"(arrivals));
  }

  __device__ __forceinline__ void arrive() {
    asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(address()) : "memory");
  }

  __device__ __forceinline__ void arrive_in_block(int block_of_cluster) {
    asm volatile(
        "{ .reg .b32 there; mapa.shared::cluster.u32 there, %0, %1;"
        "mbarrier.arrive.shared::cluster.b64 _, [there]; }" ::"r"(address()),
        "r"(block_of_cluster)
        : "memory");
  }

  __device__ __forceinline__ void announce(int bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(address()),
                 "r"(bytes)
                 : "memory");
  }

  // Waits for the end of the latest phase of this parity. At the start, an odd one has just ended.
  __device__ __forceinline__ void await(int parity) {
    asm volatile(
        "{ .reg .pred ended; again: mbarrier.try_wait.parity.shared::cta.b64 ended, [%0], %1;"
        "@!ended bra again; }" ::"r"(address()),
        "r"(parity)
        : "memory");
  }

  __device__ __forceinline__ unsigned address() const { return shared_address(&state_); }

 private:
  uint64_t state_;
};

// The layout that the copy engine and wgmma share: rows of 128 bytes, with their pieces shuffled.
constexpr int kPanelCols = 64;
constexpr int kPanelTiles = kPanelCols / kUnitSide;
template <class T, int Rows>
struct alignas(1024) Panel : SharedMatrix<T, Rows, kPanelCols, true> {};

struct Index {
  int col;
  int row;
  int layer = 0;
  int batch = 0;
};

// Columns are adjacent. The data's address and the strides are multiples of 16 bytes.
template <class T>
struct Tensor {
  const T* data;
  Index sizes;
  int64_t row_stride;
  int64_t layer_stride;
  int64_t batch_stride;
};

#define KB_SET(field, ...)                                                                    \
  asm volatile("tensormap.replace.tile." field ";" ::"r"(shared_address(&draft)), __VA_ARGS__ \
               : "memory")
#define KB_SET_AXIS(axis, size, box)                                        \
  KB_SET("global_dim.shared::cta.b1024.b32 [%0], " axis ", %1", "r"(size)); \
  KB_SET("box_dim.shared::cta.b1024.b32 [%0], " axis ", %1", "r"(box));     \
  KB_SET("element_stride.shared::cta.b1024.b32 [%0], " axis ", %1", "r"(1))
#define KB_SET_STRIDE(axis, elements) \
  KB_SET("global_stride.shared::cta.b1024.b64 [%0], " axis ", %1", "l"((elements) * sizeof(T)))

// A wave describes a tensor for copies of `rows` rows of a panel. The block may use the map after a
// barrier. A pragma cannot ask the driver for a map, so each block makes its own.
template <class T>
__device__ __forceinline__ void make_map(TensorMap& map, TensorMap& draft, const Tensor<T>& tensor,
                                         int rows) {
  constexpr int kTwoByteElements = 1;
  constexpr int kShuffle128Bytes = 3;
  static_assert(sizeof(T) == 2);
  draft.words[lane_index()] = 0;
  __syncwarp();
  if (lane_index() == 0) {
    KB_SET("global_address.shared::cta.b1024.b64 [%0], %1", "l"(tensor.data));
    KB_SET("rank.shared::cta.b1024.b32 [%0], %1", "r"(4 - 1));
    KB_SET("elemtype.shared::cta.b1024.b32 [%0], %1", "n"(kTwoByteElements));
    KB_SET("swizzle_mode.shared::cta.b1024.b32 [%0], %1", "n"(kShuffle128Bytes));
    KB_SET_AXIS("0", tensor.sizes.col, kPanelCols);
    KB_SET_AXIS("1", tensor.sizes.row, rows);
    KB_SET_AXIS("2", tensor.sizes.layer, 1);
    KB_SET_AXIS("3", tensor.sizes.batch, 1);
    KB_SET_STRIDE("0", tensor.row_stride);
    KB_SET_STRIDE("1", tensor.layer_stride);
    KB_SET_STRIDE("2", tensor.batch_stride);
  }
  __syncwarp();
  // Plain stores are quicker than tensormap.cp_fenceproxy, which fetches what it overwrites.
  map.words[lane_index()] = draft.words[lane_index()];
  asm volatile("fence.proxy.tensormap::generic.release.gpu;" ::: "memory");
  __syncwarp();
  // The wait is for the fence, which ptxas does not wait for (as Triton's developers found).
  asm volatile(
      "fence.proxy.tensormap::generic.acquire.gpu [%0], 128;"
      "cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;" ::"l"(&map)
      : "memory");
}

#undef KB_SET_STRIDE
#undef KB_SET_AXIS
#undef KB_SET

#define KB_LOAD "cp.async.bulk.tensor.4d.shared::cluster.global.mbarrier::complete_tx::bytes"
#define KB_PLACE \
  "r"(shared_address(place)), "l"(&map), "r"(at.col), "r"(at.row), "r"(at.layer), "r"(at.batch)

// Starts a copy to the same place in every block of the cluster, each of whose barriers counts its
// bytes. What lies outside the tensor is zeros.
template <int Blocks = 1>
__device__ __forceinline__ void start_load(void* place, const TensorMap& map, Index at,
                                           Barrier& barrier) {
  if constexpr (Blocks == 1) {
    asm volatile(KB_LOAD " [%0], [%1, {%2, %3, %4, %5}], [%6];" ::KB_PLACE, "r"(barrier.address())
                 : "memory");
  } else {
    asm volatile(KB_LOAD ".multicast::cluster [%0], [%1, {%2, %3, %4, %5}], [%6], %7;" ::KB_PLACE,
                 "r"(barrier.address()), "h"(static_cast<uint16_t>((1 << Blocks) - 1))
                 : "memory");
  }
}

// Starts to copy what the wave has written. What lies outside the tensor is dropped.
__device__ __forceinline__ void start_store(const void* place, const TensorMap& map, Index at) {
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  __syncwarp();
  if (lane_index() != 0) return;
  asm volatile(
      "cp.async.bulk.tensor.4d.global.shared::cta.bulk_group [%1, {%2, %3, %4, %5}], [%0];"
      "cp.async.bulk.commit_group;" ::KB_PLACE
      : "memory");
}

#undef KB_PLACE
#undef KB_LOAD

// Waits until only the wave's latest Pending stores still read shared memory.
template <int Pending>
__device__ __forceinline__ void await_stores() {
  asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(Pending) : "memory");
  __syncwarp();
}

// The reverse of load_left, for the tile that starts at this column.
template <class T>
__device__ __forceinline__ void store_left(Panel<T, kUnitSide>& panel, int col,
                                           const Left<T>& left) {
  const T* start = panel.at(lane_index() % 16, col + lane_index() / 16 * 8);
  const auto [a, b, c, d] = left.pairs;
  asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(
                   shared_address(start)),
               "r"(a), "r"(b), "r"(c), "r"(d)
               : "memory");
}

// Names 16 values of k in shared memory. AlongK says that the panels' rows are indices, which run
// on into the next panel. If not, their columns are.
template <class T, bool AlongK>
struct SharedOperand {
  uint64_t descriptor;
};

template <bool AlongK, class T, int Rows>
__device__ __forceinline__ SharedOperand<T, AlongK> shared_operand(const Panel<T, Rows>& panel,
                                                                   int index, int k) {
  // In units of 16 bytes: the address, the step to the next panel, and that to the next 8 rows.
  constexpr uint64_t kLayout = (sizeof(panel) / 16 << 16) + (uint64_t{64} << 32) + (1ULL << 62);
  const int offset = AlongK ? index * kPanelCols + k : k * kPanelCols + index;
  return {kLayout | (shared_address(&panel) % (1 << 18) / 16 + offset / 8)};
}

// The products that a group starts between these two are one batch.
__device__ __forceinline__ void begin_products() {
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}
__device__ __forceinline__ void end_products() {
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

// Waits until only the latest Pending batches are under way.
template <int Pending>
__device__ __forceinline__ void await_products() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(Pending) : "memory");
}

#define KB_QUARTERS(t, j)                                                     \
  "+f"(sums[t].at[0][j]), "+f"(sums[t].at[0][j + 1]), "+f"(sums[t].at[1][j]), \
      "+f"(sums[t].at[1][j + 1])
#define KB_TILE(t) KB_QUARTERS(t, 0), KB_QUARTERS(t, 2)
#define KB_PANEL(t) KB_TILE(t), KB_TILE(t + 1), KB_TILE(t + 2), KB_TILE(t + 3)

// The compiler does not know that products write their sums late. This keeps it from moving a use
// of them past a begin_products or an await_products.
template <int Tiles>
__device__ __forceinline__ void pin(Sums (&sums)[Tiles]) {
#pragma unroll
  for (int t = 0; t < Tiles; ++t) asm volatile("" : KB_TILE(t)::"memory");
}

// wgmma names each of its sums, so KB_SUMS_n is "%0, %1, ..." for the n / 2 that a lane has of n
// columns. The other operands are numbered on from there.
#define KB_TEN(d)                                                                          \
  ", %" #d "0, %" #d "1, %" #d "2, %" #d "3, %" #d "4, %" #d "5, %" #d "6, %" #d "7, %" #d \
  "8, %" #d "9"
#define KB_TO_29 "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9" KB_TEN(1) KB_TEN(2)
#define KB_TO_59 KB_TO_29 KB_TEN(3) KB_TEN(4) KB_TEN(5)
#define KB_TO_89 KB_TO_59 KB_TEN(6) KB_TEN(7) KB_TEN(8)
#define KB_SUMS_64 KB_TO_29 ", %30, %31"
#define KB_SUMS_128 KB_TO_59 ", %60, %61, %62, %63"
#define KB_SUMS_192 KB_TO_89 ", %90, %91, %92, %93, %94, %95"
#define KB_SUMS_256 \
  KB_TO_89 KB_TEN(9) KB_TEN(10) KB_TEN(11) ", %120, %121, %122, %123, %124, %125, %126, %127"
#define KB_WGMMA_OF(type, cols, adds, operands, ...)                              \
  asm volatile("{ .reg .pred adds; setp.ne.b32 adds, " adds                       \
               ", 0;"                                                             \
               "wgmma.mma_async.sync.aligned.m64n" #cols "k16.f32." type "." type \
               " {" KB_SUMS_##cols "}, " operands "; }"                           \
               : __VA_ARGS__                                                      \
               : "r"(int{adds_to_sums}), "l"(right.descriptor), "n"(AlongK ? 0 : 1), KB_LEFT)
#define KB_WGMMA(...)                 \
  if constexpr (kIsBfloat<T>) {       \
    KB_WGMMA_OF("bf16", __VA_ARGS__); \
  } else {                            \
    KB_WGMMA_OF("f16", __VA_ARGS__);  \
  }

// A group starts sums (+)= left * right for 64 rows, of which each wave has 16.
template <int Tiles, class T, bool AlongK>
__device__ __forceinline__ void start_product(Sums (&sums)[Tiles], SharedOperand<T, true> left,
                                              SharedOperand<T, AlongK> right, bool adds_to_sums) {
#define KB_LEFT "l"(left.descriptor)
  if constexpr (Tiles == 4) {
    KB_WGMMA(64, "%32", "%35, %33, adds, 1, 1, 0, %34", KB_PANEL(0))
  } else if constexpr (Tiles == 8) {
    KB_WGMMA(128, "%64", "%67, %65, adds, 1, 1, 0, %66", KB_PANEL(0), KB_PANEL(4))
  } else if constexpr (Tiles == 12) {
    KB_WGMMA(192, "%96", "%99, %97, adds, 1, 1, 0, %98", KB_PANEL(0), KB_PANEL(4), KB_PANEL(8))
  } else {
    static_assert(Tiles == 16);
    KB_WGMMA(256, "%128", "%131, %129, adds, 1, 1, 0, %130", KB_PANEL(0), KB_PANEL(4), KB_PANEL(8),
             KB_PANEL(12))
  }
#undef KB_LEFT
}

// The same with the left operand in registers, which must not change until the product has ended.
template <class T, bool AlongK>
__device__ __forceinline__ void start_product(Sums (&sums)[8], const Left<T>& left,
                                              SharedOperand<T, AlongK> right, bool adds_to_sums) {
#define KB_LEFT "r"(left.pairs[0]), "r"(left.pairs[1]), "r"(left.pairs[2]), "r"(left.pairs[3])
  KB_WGMMA(128, "%64", "{%67, %68, %69, %70}, %65, adds, 1, 1, %66", KB_PANEL(0), KB_PANEL(4))
#undef KB_LEFT
}

#undef KB_WGMMA
#undef KB_WGMMA_OF
#undef KB_SUMS_256
#undef KB_SUMS_192
#undef KB_SUMS_128
#undef KB_SUMS_64
#undef KB_TO_89
#undef KB_TO_59
#undef KB_TO_29
#undef KB_TEN
#undef KB_PANEL
#undef KB_TILE
#undef KB_QUARTERS

}  // namespace kb::hopper
