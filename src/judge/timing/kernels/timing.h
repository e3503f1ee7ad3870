// What comes before a timed region on a GPU.
#pragma once

#include "check/kernels/elements.h"

namespace kbench::kernels {

// Writing pushes everything else out of the cache, but leaves it full of dirty lines.
__global__ void flush_by_writing(SpanArguments packs) {
#pragma unroll 1
  for (i64 i = first_index(); i < packs.count; i += grid_threads()) {
    static_cast<Pack<u32>*>(packs.data)[i] = {{static_cast<u32>(i), 1, 2, 3}};
  }
}

// Reading other memory afterwards has those written back now, and not during the timed region.
__global__ void flush_by_reading(SpanArguments packs) {
  u32 digest = 0;
#pragma unroll 4
  for (i64 i = first_index(); i < packs.count; i += grid_threads()) {
    const Pack<u32> pack = static_cast<const Pack<u32>*>(packs.data)[i];
    digest ^= pack.element[0] ^ pack.element[1] ^ pack.element[2] ^ pack.element[3];
  }
  // Hardly ever true, but it keeps the loads.
  if (digest == 0x9e3779b9U) *static_cast<u32*>(packs.data) = 0;
}

// wall_clock64() counts at 25 MHz up to MI200, at 100 MHz on later AMD GPUs, and else at 1 GHz.
#if defined(__gfx900__) || defined(__gfx906__) || defined(__gfx908__) || defined(__gfx90a__) || \
    defined(__gfx90c__)
constexpr i64 kCyclesPerTick = 80;
#elif defined(KBENCH_AMD)
constexpr i64 kCyclesPerTick = 20;
#else
constexpr i64 kCyclesPerTick = 2;
#endif

// At about 2 GHz, by the wall clock: clock64() differs between compute units, and on some AMD GPUs
// wraps within a millisecond.
__device__ inline i64 cycles() { return kCyclesPerTick * static_cast<i64>(wall_clock64()); }

// Holds the stream until the host has queued the whole region. It gives up in the end, since the
// host may be waiting for the stream itself.
__global__ void hold(HoldArguments job) {
  const i64 start = cycles();
  while (job.gate->released != job.number) {
    if (cycles() - start > job.patience_cycles) {
      job.gate->expired = job.number;
      __threadfence_system();  // The host reads it after an event that has no fence.
      return;
    }
  }
}

// The clock seems to jump when another program has had a turn on the GPU.
__global__ void watch_clock(HoldArguments job) {
  const i64 start = cycles();
  i64 longest = 0;
  for (i64 last = start; last - start < job.patience_cycles;) {
    const i64 now = cycles();
    longest = greatest(longest, now - last);
    last = now;
  }
  job.gate->longest_gap = longest;
}

}  // namespace kbench::kernels
