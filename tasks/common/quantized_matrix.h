// Matrices of tiny floats with a scale for each block, and how they feed the 16-bit matrix unit.
//
// A format has:
//   kPerByte                 values in a byte
//   Scale                    a scale's type in memory
//   kBlockRows, kBlockDepth  the indices, and the values of k, that share a scale
//   widen(bytes, scale)      the eight values of those bytes, scaled, as four pairs of bf16
#pragma once

#include "matrix_product.h"
#include "tiny_floats.h"

namespace kb {

template <int BlockRows>
struct Fp8Blocks {
  using Scale = float;
  static constexpr int kPerByte = 1;
  static constexpr int kBlockRows = BlockRows;
  static constexpr int kBlockDepth = 128;

  static __device__ __forceinline__ Pack<unsigned, 4> widen(const unsigned* bytes, float scale) {
    Pack<unsigned, 4> pairs;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const Run run = from_fp8(bytes[i / 2]);
      const float2 pair = make_float2(run[i % 2 * 2] * scale, run[i % 2 * 2 + 1] * scale);
      const __hip_bfloat162 rounded = __float22bfloat162_rn(pair);
      memcpy(&pairs[i], &rounded, sizeof rounded);
    }
    return pairs;
  }
};

struct Mxfp4 {
  using Scale = uint8_t;
  static constexpr int kPerByte = 2;
  static constexpr int kBlockRows = 1;
  static constexpr int kBlockDepth = 32;

  // The values are exact in bf16, so they need no rounding.
  static __device__ __forceinline__ Pack<unsigned, 4> widen(const unsigned* bytes, uint8_t scale) {
    const auto bits = [&](int i) {
      return __float_as_uint(from_fp4(*bytes, i) * from_e8m0(scale));
    };
    Pack<unsigned, 4> pairs;
#pragma unroll
    for (int i = 0; i < 4; ++i) pairs[i] = bits(2 * i) >> 16 | bits(2 * i + 1);
    return pairs;
  }
};

// 16 bytes of a row. They share a scale.
using Piece = Pack<unsigned, 4>;

// Stored as [extent, depth], in rows of whole pieces, with the scales row-major too.
template <class Blocks>
struct QuantizedMatrix {
  using Format = Blocks;
  using Element = __hip_bfloat16;
  using Scale = typename Format::Scale;
  static constexpr bool kAlongK = true;
  static constexpr int kPerPiece = sizeof(Piece) * Format::kPerByte;

  const uint8_t* data;
  const Scale* scales;
  int extent;
  int depth;

  __device__ __forceinline__ bool has(int index, int k) const {
    return index < extent && k < depth;
  }

  // Where the byte and the scale of (index, k) are.
  __device__ __forceinline__ int64_t byte_at(int64_t index, unsigned k) const {
    return index * (depth / Format::kPerByte) + k / Format::kPerByte;
  }
  __device__ __forceinline__ unsigned scale_at(unsigned index, unsigned k) const {
    const unsigned blocks = (depth + Format::kBlockDepth - 1) / Format::kBlockDepth;
    return index / Format::kBlockRows * blocks + k / Format::kBlockDepth;
  }
};

// A slice waits in registers, as bytes, while the one before it is multiplied, and is widened on
// its way to shared memory.
template <class Matrix, int Extent, int Threads>
class WideningFeed {
  using Format = typename Matrix::Format;
  static constexpr int kAcross = kProductDepth / Matrix::kPerPiece;
  static constexpr int kDown = Threads / kAcross;
  static constexpr int kPieces = (Extent + kDown - 1) / kDown;

 public:
  using Slice = SharedMatrix<__hip_bfloat16, Extent, kProductDepth>;
  static constexpr int kStages = 2;

  __device__ __forceinline__ WideningFeed(const Matrix& matrix, int first, int)
      : matrix_(matrix), index_(first + row(0)) {
    fetch();
  }

  __device__ __forceinline__ void start(Slice&) const {}

  __device__ __forceinline__ void finish(Slice& slice) {
    if (kDown > Extent && row(0) >= Extent) return;
#pragma unroll
    for (int i = 0; i < kPieces; ++i) {
#pragma unroll
      for (int k = 0; k < Matrix::kPerPiece; k += kCopyWidth) {
        store_pack(reinterpret_cast<unsigned*>(slice.at(row(i), col() + k)),
                   Format::widen(&pieces_[i][k / (4 * Format::kPerByte)], scales_[i]));
      }
    }
    fetch();
  }

 private:
  static __device__ __forceinline__ int row(int i) { return threadIdx.x / kAcross + i * kDown; }
  static __device__ __forceinline__ int col() { return threadIdx.x % kAcross * Matrix::kPerPiece; }

  // What lies past an edge is zeros. The pieces' addresses differ by amounts that all threads
  // share, and so take few registers.
  __device__ __forceinline__ void fetch() {
    const uint8_t* bytes = matrix_.data + matrix_.byte_at(index_, k_);
    const auto* scales = matrix_.scales + matrix_.scale_at(index_, k_);
#pragma unroll
    for (int i = 0; i < kPieces; ++i) {
      pieces_[i] = {};
      scales_[i] = 0;
      if (matrix_.has(index_ + i * kDown, k_)) {
        pieces_[i] = *reinterpret_cast<const Piece*>(bytes + matrix_.byte_at(i * kDown, 0));
        scales_[i] = scales[matrix_.scale_at(i * kDown, 0)];
      }
    }
    k_ += kProductDepth;
  }

  Matrix matrix_;
  int index_;
  int k_ = col();
  Piece pieces_[kPieces];
  typename Format::Scale scales_[kPieces];
};

// matrix_product, of two matrices whose formats differ at most in kBlockRows.
template <int Scale, class MatrixA, class MatrixB, class Epilogue>
__device__ __forceinline__ void quantized_product(const MatrixA& a, const MatrixB& b,
                                                  Epilogue epilogue) {
  fed_product<Scale, WideningFeed>(a, b, a.depth, epilogue);
}

}  // namespace kb
