// Every measuring kernel leaves one record per block, and merge_blocks() merges those. There are
// no atomics, and no state outlives a launch for a stray write to spoil.
#pragma once

#include "records.h"

namespace kbench::kernels {

constexpr int kBlockThreads = 256;

__device__ inline i64 first_index() { return i64{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline i64 grid_threads() { return i64{gridDim.x} * blockDim.x; }

template <class T>
__device__ T least(T a, T b) {
  return b < a ? b : a;
}

// A NaN in `b` is passed over.
template <class T>
__device__ T greatest(T a, T b) {
  return b > a ? b : a;
}

__device__ inline void merge(Integrity& into, const Integrity& other) {
  into.checksum += other.checksum;
  into.stray_after = least(into.stray_after, other.stray_after);
  into.stray_before = least(into.stray_before, other.stray_before);
}

__device__ inline void merge(Magnitude& into, const Magnitude& other) {
  into.sum_of_squares += other.sum_of_squares;
  into.finite += other.finite;
  into.nans += other.nans;
}

__device__ inline void merge(Comparison& into, const Comparison& other) {
  into.errors += other.errors;
  into.nans += other.nans;
  into.unwritten += other.unwritten;
  into.nonzero += other.nonzero;
  into.first_wrong = least(into.first_wrong, other.first_wrong);
  into.squared_error += other.squared_error;
  into.max_abs_error = greatest(into.max_abs_error, other.max_abs_error);
  into.max_rel_error = greatest(into.max_rel_error, other.max_rel_error);
  into.max_excess = greatest(into.max_excess, other.max_excess);
  merge(into.answer, other.answer);
}

__device__ inline void merge(ErrorSums& into, const ErrorSums& other) {
  into.count += other.count;
  into.answer_squares += other.answer_squares;
  into.products += other.products;
  into.error_squares += other.error_squares;
}

__device__ inline void merge(Weighing& into, const Weighing& other) {
  into.errors += other.errors;
  into.gross_errors += other.gross_errors;
  into.excused += other.excused;
  into.first_wrong = least(into.first_wrong, other.first_wrong);
  into.max_excess = greatest(into.max_excess, other.max_excess);
  into.max_shortfall = greatest(into.max_shortfall, other.max_shortfall);
  merge(into.all, other.all);
  merge(into.steady, other.steady);
}

__device__ inline void merge(Roundings& into, const Roundings& other) {
  for (int i = 0; i < 4; ++i) {
    into.quarters[i] += other.quarters[i];
    into.sides[i] += other.sides[i];
  }
  into.further += other.further;
}

__device__ inline void merge(Spread& into, const Spread& other) {
  into.errors += other.errors;
  for (int i = 0; i < kMostAxes; ++i) {
    into.from_start[i] = greatest(into.from_start[i], other.from_start[i]);
    into.from_end[i] = greatest(into.from_end[i], other.from_end[i]);
  }
}

template <class Record>
struct Words {
  u32 word[sizeof(Record) / 4];
};

template <class To, class From>
__device__ To same_bits(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(static_cast<void*>(&to), &from, sizeof(To));
  return to;
}

// Merges all the block's records into records[blockIdx.x].
template <class Record>
__device__ void publish(Record mine, Record* records) {
  __shared__ Words<Record> waves[kBlockThreads / KBENCH_WAVE_SIZE];
#pragma unroll 1
  for (int distance = KBENCH_WAVE_SIZE / 2; distance > 0; distance /= 2) {
    auto other = same_bits<Words<Record>>(mine);
    for (u32& word : other.word) word = __shfl_xor(word, distance);
    merge(mine, same_bits<Record>(other));
  }
  if (threadIdx.x % KBENCH_WAVE_SIZE == 0) {
    waves[threadIdx.x / KBENCH_WAVE_SIZE] = same_bits<Words<Record>>(mine);
  }
  __syncthreads();
  if (threadIdx.x != 0) return;
#pragma unroll 1
  for (u32 wave = 1; wave < blockDim.x / KBENCH_WAVE_SIZE; ++wave) {
    merge(mine, same_bits<Record>(waves[wave]));
  }
  records[blockIdx.x] = mine;
}

// Launched as one block.
template <class Record>
__global__ void merge_blocks(SpanArguments blocks, Record* result) {
  Record mine;
#pragma unroll 4
  for (i64 i = threadIdx.x; i < blocks.count; i += blockDim.x) {
    merge(mine, static_cast<const Record*>(blocks.data)[i]);
  }
  publish(mine, result);
}

}  // namespace kbench::kernels
