// matrix_unit.h on NVIDIA's mma.m16n8k16, twice. A tile is four 8 x 8 quarters, and of each a lane
// holds the pair at row lane / 4, columns 2 * (lane % 4) and the next.
#pragma once

namespace kb {

constexpr bool kRightStaysShared = false;
constexpr int kUnitSteps = 1;
constexpr int kUnitPadding = kCopyWidth;
constexpr bool kLoadsAhead = true;
constexpr int kLaneRows = 2;
constexpr int kLaneCols = 4;
using Sums = LaneSums<kLaneRows, kLaneCols>;

// The quarters of a left operand run down its rows first, and those of a right one along k first.
template <class T>
struct Left {
  unsigned pairs[4];
};
template <class T>
using Right = Left<T>;

__device__ __forceinline__ int lane_row(int i) { return lane_index() / 4 + 8 * i; }
__device__ __forceinline__ int lane_col(int j) { return lane_index() % 4 * 2 + j / 2 * 8 + j % 2; }
__device__ __forceinline__ int run_col(int) {
  return lane_index() % 2 * 8 + (lane_index() & 2) * 2;
}

// Neighbouring lanes trade pairs, so that one has four columns of the left half, and one the right.
__device__ __forceinline__ Run run_of(const Sums& sums, int i, int) {
  const auto& [a, b, c, d] = sums.at[i];
  const bool odd = lane_index() % 2 != 0;
  const float first = shuffle_xor(odd ? a : c, 1);
  const float second = shuffle_xor(odd ? b : d, 1);
  return {{odd ? first : a, odd ? second : b, odd ? c : first, odd ? d : second}};
}

template <class Reduction, class Value = float>
__device__ __forceinline__ Value reduce_tile_row(Value value) {
  value = Reduction::combine(value, shuffle_xor(value, 1));
  return Reduction::combine(value, shuffle_xor(value, 2));
}

// Each eight lanes name the rows of one quarter, which starts at (index, k).
template <bool AlongK, class Matrix, class T = typename Matrix::Element>
__device__ __forceinline__ Left<T> load_quarters(Matrix& matrix, int index, int k) {
  const int row = lane_index() % 8;
  const T* start = AlongK ? matrix.at(index + row, k) : matrix.at(k + row, index);
  const unsigned address = __cvta_generic_to_shared(start);
  Left<T> operand;
  auto& [a, b, c, d] = operand.pairs;
  if constexpr (AlongK) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(a), "=r"(b), "=r"(c), "=r"(d)
                 : "r"(address));
  } else {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(a), "=r"(b), "=r"(c), "=r"(d)
                 : "r"(address));
  }
  return operand;
}

template <bool AlongK, class Matrix, class T = typename Matrix::Element>
__device__ __forceinline__ Left<T> load_left(Matrix& matrix, int index, int k) {
  return load_quarters<AlongK>(matrix, index + (lane_index() & 8), k + lane_index() / 16 * 8);
}

template <bool AlongK, class Matrix, class T = typename Matrix::Element>
__device__ __forceinline__ Right<T> load_right(Matrix& matrix, int index, int k) {
  return load_quarters<AlongK>(matrix, index + lane_index() / 16 * 8, k + (lane_index() & 8));
}

template <class T>
__device__ __forceinline__ Left<T> to_left(const Sums& sums) {
  Left<T> left;
#pragma unroll
  for (int q = 0; q < 4; ++q) {
    const float* pair = &sums.at[q % 2][q / 2 * 2];
    if constexpr (kIsBfloat<T>) {
      asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(left.pairs[q]) : "f"(pair[1]), "f"(pair[0]));
    } else {
      asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(left.pairs[q]) : "f"(pair[1]), "f"(pair[0]));
    }
  }
  return left;
}

#define KB_MMA(type)                                                                             \
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32." type "." type                            \
               ".f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"            \
               : "+f"(sums.at[0][j]), "+f"(sums.at[0][j + 1]), "+f"(sums.at[1][j]),              \
                 "+f"(sums.at[1][j + 1])                                                         \
               : "r"(left.pairs[0]), "r"(left.pairs[1]), "r"(left.pairs[2]), "r"(left.pairs[3]), \
                 "r"(right.pairs[j]), "r"(right.pairs[j + 1]))

template <class T>
__device__ __forceinline__ void multiply_add(Sums& sums, const Left<T>& left,
                                             const Right<T>& right) {
#pragma unroll
  for (int j = 0; j < kLaneCols; j += 2) {
    if constexpr (kIsBfloat<T>) {
      KB_MMA("bf16");
    } else {
      KB_MMA("f16");
    }
  }
}

#undef KB_MMA

}  // namespace kb
