// The two products of attention, for one block of queries, in plain fp32 arithmetic.
// AttentionProducts alone knows how scores and results are spread over the threads.
#pragma once

#include "pack.h"
#include "reduce.h"

namespace kb {

constexpr int kAttentionThreads = 4 * kWaveSize;
constexpr int kAttentionKeys = 64;

template <class Tile, class Matrix>
class AttentionProducts;

// A block attends Rows queries (64, or 128 for values of up to 96 features) to 64 keys at a time.
// Values have at most ValueWidth features. Queries and keys may have any number.
template <int Rows, int ValueWidth>
struct AttentionTile {
  static constexpr int kRows = Rows;
  static constexpr int kKeys = kAttentionKeys;
  static constexpr int kValueWidth = (ValueWidth + 31) / 32 * 32;
  static_assert((Rows == 64 && ValueWidth <= 256) || (Rows == 128 && ValueWidth <= 96),
                "the tile must fit in registers and in shared memory");

  template <class Matrix>
  using Products = AttentionProducts<AttentionTile, Matrix>;
};

// One head's matrix. Aligned promises that every row is a whole number of aligned runs.
template <class T, bool Aligned>
struct HeadMatrix {
  using Element = T;
  static constexpr bool kAligned = Aligned;

  const T* data;
  int64_t stride;
  int positions;
  int width;

  __device__ __forceinline__ const T* start(int position) const { return data + position * stride; }

  // Positions past the end repeat the last one. Features past the end are 0.
  __device__ __forceinline__ Run load(int position, int feature) const {
    const T* row = data + (position < positions ? position : positions - 1) * stride;
    return feature < width ? load_run<Aligned>(row, feature, width) : Run{};
  }
};

// Part of a matrix in shared memory. The padding puts neighbouring rows in different banks.
template <int Rows, int Cols>
struct alignas(sizeof(Run)) SharedPatch {
  float at[Rows][Cols + kRunLength];

  __device__ __forceinline__ Run run(int row, int col) const {
    return load_pack<kRunLength>(&at[row][col]);
  }

  template <class Matrix>
  __device__ __forceinline__ void fill(const Matrix& matrix, int first_row, int first_col) {
    constexpr int kStep = kAttentionThreads * kRunLength;
    static_assert(Rows * Cols % kStep == 0, "threads must share a patch evenly");
    const int first = threadIdx.x % kAttentionThreads * kRunLength;
#pragma unroll
    for (int i = 0; i < Rows * Cols; i += kStep) {
      const int row = (first + i) / Cols;
      const int col = (first + i) % Cols;
      store_pack(&at[row][col], matrix.load(first_row + row, first_col + col));
    }
  }
};

// A thread holds kRows rows. Of each it has kKeys scores and kRuns runs of the result, and seven
// other lanes of its wave have the rest. Every thread of the block must call the two products.
template <class Tile, class Matrix>
class AttentionProducts {
  static constexpr int kAcross = 8;
  static constexpr int kDown = kAttentionThreads / kAcross;
  static constexpr int kSliceFeatures = 32;
  static constexpr int kSliceKeys = Tile::kValueWidth <= 32   ? 64
                                    : Tile::kValueWidth < 256 ? 32
                                                              : 16;

 public:
  static constexpr int kRows = Tile::kRows / kDown;
  static constexpr int kKeys = kAttentionKeys / kAcross;
  static constexpr int kRuns = Tile::kValueWidth / (kAcross * kRunLength);

  union Shared {
    struct {
      SharedPatch<Tile::kRows, kSliceFeatures> queries;
      SharedPatch<kAttentionKeys, kSliceFeatures> keys;
    } scoring;
    struct {
      SharedPatch<Tile::kRows, kAttentionKeys> weights;
      SharedPatch<kSliceKeys, Tile::kValueWidth> values;
    } mixing;
  };

  float scores[kRows][kKeys];

  // Each 32 threads form 4 rows of 8, filled in 2 x 2 squares, as in matmul_tile.h.
  __device__ __forceinline__ AttentionProducts(const Matrix& q, int first_query, const Matrix& k,
                                               const Matrix& v)
      : q_(q),
        k_(k),
        v_(v),
        first_query_(first_query),
        down_(threadIdx.x / 16 * 2 + threadIdx.x / 2 % 2),
        across_(threadIdx.x / 4 % 4 * 2 + threadIdx.x % 2) {}

  // The places in the tile of scores[i][j] and result(i, r).
  __device__ __forceinline__ int row(int i) const { return down_ + i * kDown; }
  __device__ __forceinline__ int key(int j) const { return across_ + j * kAcross; }
  __device__ __forceinline__ int feature(int r) const { return key(r) * kRunLength; }

  // Combines a value over the lanes that share a row.
  template <class Reduction>
  static __device__ __forceinline__ float reduce_row(float value) {
    value = Reduction::combine(value, shuffle_xor(value, 1));
    value = Reduction::combine(value, shuffle_xor(value, 4));
    return Reduction::combine(value, shuffle_xor(value, 8));
  }

  __device__ __forceinline__ Run result(int i, int r) const { return results_[i][r]; }

  __device__ __forceinline__ void scale_results(int i, float factor) {
#pragma unroll
    for (Run& run : results_[i]) run = map_pack(run, [&](float x) { return x * factor; });
  }

  // scores = q * transpose(k)
  __device__ __forceinline__ void score(int first_key) {
    Shared& shared = shared_memory();
#pragma unroll
    for (int n = 0; n < kRows * kKeys; ++n) scores[n / kKeys][n % kKeys] = 0.0f;
    for (int first = 0; first < q_.width; first += kSliceFeatures) {
      __syncthreads();
      shared.scoring.queries.fill(q_, first_query_, first);
      shared.scoring.keys.fill(k_, first_key, first);
      __syncthreads();
#pragma unroll 1
      for (int col = 0; col < kSliceFeatures; col += kRunLength) {
        Run queries[kRows];
#pragma unroll
        for (int i = 0; i < kRows; ++i) queries[i] = shared.scoring.queries.run(row(i), col);
#pragma unroll
        for (int j = 0; j < kKeys; ++j) {
          const Run factors = shared.scoring.keys.run(key(j), col);
#pragma unroll
          for (int n = 0; n < kRunLength * kRows; ++n) {
            scores[n % kRows][j] += queries[n % kRows][n / kRows] * factors[n / kRows];
          }
        }
      }
    }
  }

  // results += scores * v, once the scores have been turned into weights.
  __device__ __forceinline__ void mix(int first_key) {
    Shared& shared = shared_memory();
    __syncthreads();
#pragma unroll
    for (int i = 0; i < kRows; ++i) {
#pragma unroll
      for (int j = 0; j < kKeys; ++j) shared.mixing.weights.at[row(i)][key(j)] = scores[i][j];
    }
#pragma unroll 1
    for (int first = 0; first < kAttentionKeys; first += kSliceKeys) {
      if (first > 0) __syncthreads();
      shared.mixing.values.fill(v_, first_key + first, 0);
      __syncthreads();
#pragma unroll 1
      for (int j = 0; j < kSliceKeys; j += kRunLength) {
        Run weights[kRows];
#pragma unroll
        for (int i = 0; i < kRows; ++i) weights[i] = shared.mixing.weights.run(row(i), first + j);
#pragma unroll
        for (int n = 0; n < kRunLength * kRuns; ++n) {
          const Run values = shared.mixing.values.run(j + n / kRuns, feature(n % kRuns));
#pragma unroll
          for (int i = 0; i < kRows; ++i)
            add_scaled(results_[i][n % kRuns], weights[i][n / kRuns], values);
        }
      }
    }
  }

 private:
  static __device__ __forceinline__ Shared& shared_memory() {
    __shared__ Shared shared;
    return shared;
  }

  static __device__ __forceinline__ void add_scaled(Run& sum, float weight, const Run& values) {
#pragma unroll
    for (int c = 0; c < kRunLength; ++c) sum[c] += weight * values[c];
  }

  Matrix q_;
  Matrix k_;
  Matrix v_;
  int first_query_;
  int down_;
  int across_;
  Run results_[kRows][kRuns] = {};
};

}  // namespace kb
