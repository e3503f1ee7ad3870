// Matrix product: C[r, c] = sum over k of A[r, k] * B[k, c], summed in fp32.
// Data:   A [M, K], B [K, N], C [M, N]; all fp16, bf16 or fp32; any sizes >= 1. A kernel for whole
//         tiles only would add a `require` pragma, and other sizes would show as skipped.
// Launch: one block per TILE_M x TILE_N tile of C.
// Method: slices of TILE_K values of k pass through shared memory.
//         In fp16 and bf16 they go round a ring of buffers, and are at least 32 deep. A wave keeps
//         its part of C in registers, and loads the matrix unit's next operands as it multiplies.
//         In fp32 a thread has 8 x 8 results. There is one buffer, since two of 128 x 128 x 32
//         would exceed 64 KiB; the next slice waits in registers.
//         On Hopper, common/hopper_product.h takes 16-bit tiles of 128 rows, in slices 64 deep.
// Cost:   bound by arithmetic; 2 * M * N * K operations.
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include "../../common/hopper_product.h"
#include "../../common/matmul_loaders.h"
#include "../../common/matmul_tile.h"
#include "../../common/matrix_unit.h"

#pragma kbench tune TILE_M 128 64
#pragma kbench tune TILE_N 128 64
#pragma kbench tune TILE_K 32 16 8

constexpr int kThreads = TILE_M * TILE_N / 64;
using Results = kb::ThreadTile<kb::MatmulTile<TILE_M, TILE_N, TILE_K, kThreads>>;

template <class T, bool Aligned>
__global__ void __launch_bounds__(kThreads)
    plain_gemm(const T* __restrict__ a, const T* __restrict__ b, T* __restrict__ c, int m, int n,
               int k) {
  __shared__ Results::SliceA slice_a;
  __shared__ Results::SliceB slice_b;
  const int top = blockIdx.y * TILE_M;
  const int left = blockIdx.x * TILE_N;

  // The ragged slice goes first, padded with zeros, so that the rest are whole.
  int depth = (k - 1) % TILE_K + 1;
  kb::SliceStage<kb::MatrixLoader<T, true, Aligned>, TILE_M, TILE_K, kThreads> next_a(
      kb::k_last<Aligned>(a, m, k), top, {0, k}, depth);
  kb::SliceStage<kb::MatrixLoader<T, false, Aligned>, TILE_N, TILE_K, kThreads> next_b(
      kb::k_first<Aligned>(b, n, n), left, {0, k}, depth);

  Results results;
  for (int done = 0; done < k; done += depth, depth = TILE_K) {
    next_a.store(slice_a);
    next_b.store(slice_b);
    if (done + depth < k) {
      next_a.fetch(depth);
      next_b.fetch(depth);
    }
    __syncthreads();
#pragma unroll 4
    for (int i = 0; i < TILE_K; ++i) results.accumulate(results.read(slice_a, slice_b, i));
    __syncthreads();
  }

  results.for_each_run([&](int64_t row, int col, const kb::Run& run) {
    if (top + row < m && left + col < n) {
      kb::store_run<Aligned>(c + (top + row) * n, left + col, n, run);
    }
  });
}

// Two columns of waves. A tall part reads the least for each product, but RDNA's waves lack the
// registers for one.
#if KBENCH_AMD && KBENCH_WAVE_SIZE == 32
constexpr int kWavesDown = 4;
#else
constexpr int kWavesDown = 2;
#endif
constexpr int kUnitThreads = 2 * kWavesDown * kb::kWaveSize;
constexpr int kTilesDown = TILE_M / (kWavesDown * kb::kUnitSide);
constexpr int kTilesAcross = TILE_N / (2 * kb::kUnitSide);
constexpr int kDepth = TILE_K < 32 ? 32 : TILE_K;

// The listed cases have too few tiles for blocks to share a compute unit, so only the slices that
// are under way hide memory's latency.
constexpr int kStages = kb::kAmpleShared ? 6 : kb::kCopiesInBackground ? 4 : 2;

template <class T>
struct Stage {
  kb::UnitMatrix<T, TILE_M, kDepth> a;
  kb::UnitMatrix<T, kDepth, TILE_N, kb::kAmpleShared> b;
};
constexpr int kRingBytes = kStages * sizeof(Stage<short>);

// Starts to copy the part of a [rows, cols] matrix whose corner is (top, left). What lies past an
// edge is zeros.
template <class Copies, class Slice, class T>
__device__ __forceinline__ void start_slice(Copies& copies, Slice& slice, const T* matrix, int rows,
                                            int cols, int top, int left) {
#pragma unroll
  for (int i = 0; i < Copies::kCopies; ++i) {
    const int row = top + Copies::row(i);
    const int col = left + Copies::col(i);
    copies.start(i, slice, matrix + int64_t{row} * cols + col, row < rows ? cols - col : 0);
  }
}

// A wave's operands for 16 values of k.
template <class T>
struct Operands {
  kb::Left<T> a[kTilesDown];
  kb::Right<T> b[kTilesAcross];
};

template <class T>
__device__ __forceinline__ Operands<T> read_operands(Stage<T>& stage, int row, int col, int k) {
  Operands<T> operands;
#pragma unroll
  for (int i = 0; i < kTilesDown; ++i) {
    operands.a[i] = kb::load_left<true>(stage.a, row + i * kb::kUnitSide, k);
  }
#pragma unroll
  for (int j = 0; j < kTilesAcross; ++j) {
    operands.b[j] = kb::load_right<false>(stage.b, col + j * kb::kUnitSide, k);
  }
  return operands;
}

// Stores a wave's sums, whose corner is (top, left), but for those outside C.
template <bool Aligned, class T>
__device__ __forceinline__ void store_sums(const kb::Sums (&sums)[kTilesDown][kTilesAcross], T* c,
                                           int m, int n, int top, int left) {
  using kb::kLaneRows, kb::kLaneRuns, kb::kUnitSide;
#pragma unroll
  for (int i = 0; i < kTilesDown * kLaneRows; ++i) {
    const int64_t row = top + i / kLaneRows * kUnitSide + kb::lane_row(i % kLaneRows);
#pragma unroll
    for (int r = 0; r < kTilesAcross * kLaneRuns; ++r) {
      const int col = left + r / kLaneRuns * kUnitSide + kb::run_col(r % kLaneRuns);
      const auto run = kb::run_of(sums[i / kLaneRows][r / kLaneRuns], i % kLaneRows, r % kLaneRuns);
      if (row < m && col < n) kb::store_run<Aligned>(c + row * n, col, n, run);
    }
  }
}

template <class T, bool Aligned>
__global__ void __launch_bounds__(kUnitThreads)
    gemm(const T* __restrict__ a, const T* __restrict__ b, T* __restrict__ c, int m, int n, int k) {
  constexpr int kSteps = kDepth / kb::kUnitSide;
  auto& ring = kb::dynamic_shared<Stage<T>[kStages]>();
  const int top = blockIdx.y * TILE_M;
  const int left = blockIdx.x * TILE_N;
  const int wave_row = kb::wave_index() % kWavesDown * kTilesDown * kb::kUnitSide;
  const int wave_col = kb::wave_index() / kWavesDown * kTilesAcross * kb::kUnitSide;

  kb::Transfer<decltype(Stage<T>::a), kUnitThreads, Aligned> copies_a;
  kb::Transfer<decltype(Stage<T>::b), kUnitThreads, Aligned> copies_b;
  int fetched = 0;
  const auto start = [&](Stage<T>& stage) {
    start_slice(copies_a, stage.a, a, m, k, top, fetched);
    start_slice(copies_b, stage.b, b, k, n, fetched, left);
    fetched += kDepth;
  };
  const auto finish = [&](Stage<T>& stage) {
    copies_a.finish(stage.a);
    copies_b.finish(stage.b);
    kb::await_copies<kStages - 2>();
  };
#pragma unroll 1
  for (int i = 0; i < kStages - 1; ++i) {
    start(ring[i]);
    finish(ring[i]);
  }
  __syncthreads();

  kb::Sums sums[kTilesDown][kTilesAcross] = {};
  int current = 0;
  int vacant = kStages - 1;
  Operands<T> operands = read_operands(ring[current], wave_row, wave_col, 0);
#pragma unroll 1
  for (int done = 0; done < k; done += kDepth) {
    if constexpr (kb::kRightStaysShared) __syncthreads();
#pragma unroll
    for (int step = 1; step <= kSteps; ++step) {
      if (step == kSteps) {
        finish(ring[vacant]);
        __syncthreads();
        vacant = current;
        current = current + 1 < kStages ? current + 1 : 0;
      }
      const Operands<T> next =
          read_operands(ring[current], wave_row, wave_col, step % kSteps * kb::kUnitSide);
      if (step == 1) start(ring[vacant]);
#pragma unroll
      for (int i = 0; i < kTilesDown; ++i) {
#pragma unroll
        for (int j = 0; j < kTilesAcross; ++j) {
          kb::multiply_add(sums[i][j], operands.a[i], operands.b[j]);
        }
      }
      operands = next;
    }
  }
  kb::await_copies<0>();

  store_sums<Aligned>(sums, c, m, n, top + wave_row, left + wave_col);
}

#pragma kbench let is_narrow = sizeof(dtype(A)) == 2
#pragma kbench let aligned = N % 8 == 0 && K % 8 == 0
#pragma kbench let hopper = on_hopper && is_narrow && aligned && TILE_M == kb::hopper::kTileRows
#pragma kbench launch kb::hopper::plain_product<TILE_N / 64, 1, dtype(A)> \
    <<<compute_units, kb::hopper::kThreads, kb::hopper::kSharedBytes>>> \
    (A, B, C, 1, M, K, N, tensor_maps) if hopper
#pragma kbench launch gemm<dtype(A), aligned> \
    <<<dim3(cdiv(N, TILE_N), cdiv(M, TILE_M)), kUnitThreads, kRingBytes>>>(A, B, C, M, N, K) \
    if is_narrow && !hopper
#pragma kbench launch plain_gemm<dtype(A), N % 4 == 0 && K % 4 == 0> \
    <<<dim3(cdiv(N, TILE_N), cdiv(M, TILE_M)), kThreads>>>(A, B, C, M, N, K) \
    if !is_narrow
