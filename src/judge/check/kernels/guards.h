// Junk, guard bands and checksums: what shows that a candidate wrote where it should, and only
// there.
#pragma once

#include "elements.h"

namespace kbench::kernels {

__device__ inline unsigned char pattern_byte(u64 pattern, i64 offset) {
  return static_cast<unsigned char>(pattern >> (8 * (offset & 7)));
}

__device__ inline void fill_guards(const Guarded& buffer) {
#pragma unroll 1
  for (i64 i = first_index(); i < buffer.guard_before + buffer.guard_after; i += grid_threads()) {
    const i64 offset = i < buffer.guard_after ? buffer.bytes + i : buffer.guard_after - 1 - i;
    buffer.data[offset] = pattern_byte(buffer.guard_pattern, offset);
  }
}

// The NH hash of Black et al.'s UMAC, keyed by position, so that moving values changes the sum too.
__device__ inline u64 hash_pack(const Pack<u32>& pack, i64 index, u64 key) {
  const u32 low = static_cast<u32>(index) * 0x9e3779b1U + static_cast<u32>(key);
  const u32 high = static_cast<u32>(index) * 0x85ebca6bU + static_cast<u32>(key >> 32);
  return u64{pack.element[0] + low} * (pack.element[1] + high) +
         u64{pack.element[2] + ~high} * (pack.element[3] + (low ^ 0x5bd1e995U));
}

// The bytes after the last whole pack.
__device__ inline u64 hash_tail(const Guarded& buffer, u64 key) {
  u64 hash = key;
#pragma unroll 1
  for (i64 i = buffer.bytes / 16 * 16; i < buffer.bytes; ++i) {
    hash = (hash ^ buffer.data[i]) * 0x9e3779b97f4a7c15ULL;
  }
  return hash;
}

__global__ void fill_junk(JunkArguments job) {
  const Guarded& buffer = job.buffer;
  const Pack<u64> junk{{job.pattern, job.pattern}};
  const i64 packs = buffer.bytes / 16;
#pragma unroll 1
  for (i64 i = first_index(); i < packs; i += grid_threads()) {
    reinterpret_cast<Pack<u64>*>(buffer.data)[i] = junk;
  }
#pragma unroll 1
  for (i64 i = packs * 16 + first_index(); i < buffer.bytes; i += grid_threads()) {
    buffer.data[i] = pattern_byte(job.pattern, i);
  }
  fill_guards(buffer);
}

__global__ void inspect(InspectArguments job, Integrity* records) {
  const Guarded& buffer = job.buffer;
  Integrity mine;
  if (job.with_checksum) {
#pragma unroll 4
    for (i64 i = first_index(); i < buffer.bytes / 16; i += grid_threads()) {
      const Pack<u32> pack = reinterpret_cast<const Pack<u32>*>(buffer.data)[i];
      mine.checksum += hash_pack(pack, i, job.key);
    }
    if (first_index() == 0) mine.checksum += hash_tail(buffer, job.key);
  }
#pragma unroll 1
  for (i64 i = first_index(); i < buffer.guard_before + buffer.guard_after; i += grid_threads()) {
    const bool after = i < buffer.guard_after;
    const i64 offset = after ? buffer.bytes + i : buffer.guard_after - 1 - i;
    if (buffer.data[offset] == pattern_byte(buffer.guard_pattern, offset)) continue;
    if (after) mine.stray_after = least(mine.stray_after, i);
    if (!after) mine.stray_before = least(mine.stray_before, -offset);
  }
  publish(mine, records);
}

}  // namespace kbench::kernels
