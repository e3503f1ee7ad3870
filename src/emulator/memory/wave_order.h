#pragma once

#include <vector>

#include "wave/lanes.h"

// What a wave and a block know of the order of accesses. Times are counts of instructions.
namespace kbench::emulator {

struct WaveOrder {
  // A part of LDS that a load is still on its way to.
  struct Arrival {
    u64 load = 0;  // Its number in the wave's count of loads.
    u32 offset = 0;
    u32 bytes = 0;
  };

  u32 id = 0;
  u64 seen = 0;  // What its block did before this time has reached it through a flag.
  u64 last_write_back = 0;
  int idle_polls = 0;  // Since it last changed memory.
  std::vector<Arrival> arriving;
};

struct BlockOrder {
  u64 start = 0;
  u64 barrier = 0;            // When the last one opened.
  u64 seen = 0;               // What other blocks released before this time has reached it.
  bool has_acquired = false;  // It has invalidated its caches.
  u64 last_write = 0;         // That changed global memory.
  u64 last_plain_write = 0;
};

constexpr int kWaveIdBits = 5;  // Below the block's number, in an id.
constexpr u32 block_of(u32 wave_id) { return wave_id >> kWaveIdBits; }

}  // namespace kbench::emulator
