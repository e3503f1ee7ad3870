// quantized_product on the fp8 MFMA of gfx942 and gfx950. Its launch and its tiles are those of
// matrix_product.h.
// Method: a slice is 128 bytes of each row, which stay bytes. The next waits in registers while
//         this one is multiplied. As in matrix_unit_mfma.h, the operands are swapped.
#pragma once

#include "quantized_matrix.h"

namespace kb {

constexpr int kSliceBytes = 128;

// A lane's 32 bytes of one index. The order of k is free, so long as both operands have the same.
template <class Scale>
struct Strip {
  Piece pieces[2];
  Scale scales[2];
};

using FourSums = float __attribute__((ext_vector_type(4)));

// A slice is one block deep. A tile's columns must share a scale, since a lane knows only one.
__device__ __forceinline__ void multiply_add(Sums& sums, const Strip<float>& left,
                                             const Strip<float>& right) {
  const auto lefts = __builtin_bit_cast(Pack<long, 4>, left.pieces);
  const auto rights = __builtin_bit_cast(Pack<long, 4>, right.pieces);
  FourSums block = {};
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    block = __builtin_amdgcn_mfma_f32_16x16x32_fp8_fp8(rights[i], lefts[i], block, 0, 0, 0);
  }
  const float scale = left.scales[0] * right.scales[0];
#pragma unroll
  for (int j = 0; j < kLaneCols; ++j) sums.at[0][j] += block[j] * scale;
}

// Carries Extent indices of one operand through shared memory to Tiles strips of each lane.
template <class Matrix, int Extent, int Threads, int Tiles>
class StripFeed {
  using Format = typename Matrix::Format;
  using Scale = typename Format::Scale;

 public:
  using Slice = SharedMatrix<short, Extent, kSliceBytes / 2>;

  // The block's indices start at `first`, and this wave's lie `offset` further on.
  __device__ __forceinline__ StripFeed(const Matrix& matrix, Slice& slice, int first, int offset)
      : matrix_(matrix), slice_(slice), first_(first), row_(offset + lane_row(0)) {}

  // Bytes past an edge are zeros, so the nearest scale will do for them.
  __device__ __forceinline__ void start(int first_k) {
#pragma unroll
    for (int i = 0; i < copies_.kCopies; ++i) {
      const int index = first_ + copies_.row(i);
      const int k = first_k + copies_.col(i) * 2 * Format::kPerByte;
      const uint8_t* bytes = matrix_.data + matrix_.byte_at(index, k);
      copies_.start(i, slice_, reinterpret_cast<const short*>(bytes), matrix_.has(index, k));
    }
#pragma unroll
    for (int n = 0; n < 2 * Tiles; ++n) {
      const int index = min(first_ + row_ + n / 2 * kUnitSide, matrix_.extent - 1);
      const int k = min(first_k + piece(n % 2) * Matrix::kPerPiece, matrix_.depth - 1);
      next_scales_[n] = matrix_.scales[matrix_.scale_at(index, k)];
    }
  }

  __device__ __forceinline__ void finish() {
    copies_.finish(slice_);
#pragma unroll
    for (int n = 0; n < 2 * Tiles; ++n) scales_[n] = next_scales_[n];
  }

  __device__ __forceinline__ Strip<Scale> strip(int tile) const {
    const auto read = [&](int i) {
      const short* start = slice_.at(row_ + tile * kUnitSide, piece(i) * kCopyWidth);
      return load_pack<4>(reinterpret_cast<const unsigned*>(start));
    };
    return {{read(0), read(1)}, {scales_[2 * tile], scales_[2 * tile + 1]}};
  }

 private:
  static __device__ __forceinline__ int piece(int i) { return lane_index() / kUnitSide + 4 * i; }

  Matrix matrix_;
  Slice& slice_;
  int first_;
  int row_;
  Transfer<Slice, Threads, true> copies_;
  Scale next_scales_[2 * Tiles];
  Scale scales_[2 * Tiles];
};

// Where the format has an instruction, this overload is chosen over the one that widens.
template <int Scale, class MatrixA, class MatrixB, class Epilogue>
requires requires(Sums sums, Strip<typename MatrixA::Scale> strip) {
  multiply_add(sums, strip, strip);
}
__device__ __forceinline__ void quantized_product(const MatrixA& a, const MatrixB& b,
                                                  Epilogue epilogue) {
  constexpr int kTiles = kWaveTiles<Scale>;
  constexpr int kDepth = kSliceBytes * MatrixA::Format::kPerByte;
  using FeedA = StripFeed<MatrixA, 64 * Scale, kProductBlock<Scale>, kTiles>;
  using FeedB = StripFeed<MatrixB, 64 * Scale * Scale, kProductBlock<Scale>, kTiles>;
  struct Stage {
    typename FeedA::Slice a;
    typename FeedB::Slice b;
  };
  static_assert(sizeof(Stage) <= (Scale + Scale * Scale) * kProductBytes);
  Stage& stage = dynamic_shared<Stage>();

  const Corner block = product_corner<Scale>();
  const Corner wave = wave_corner<Scale>();
  FeedA feed_a(a, stage.a, block.row, wave.row);
  FeedB feed_b(b, stage.b, block.col, wave.col);
  feed_a.start(0);
  feed_b.start(0);

  Sums sums[kTiles][kTiles] = {};
#pragma unroll 1
  for (int k = 0; k < a.depth; k += kDepth) {
    feed_a.finish();
    feed_b.finish();
    __syncthreads();
    feed_a.start(k + kDepth);
    feed_b.start(k + kDepth);
#pragma unroll
    for (int n = 0; n < kTiles * kTiles; ++n) {
      multiply_add(sums[n / kTiles][n % kTiles], feed_a.strip(n / kTiles),
                   feed_b.strip(n % kTiles));
    }
    __syncthreads();
  }
  visit_runs(sums, block, wave, a, b, epilogue);
}

}  // namespace kb
