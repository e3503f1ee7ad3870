#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "host/arena.h"
#include "runtime_abi.h"

namespace kbench::cpu {

using kbench_cpu::Index;

struct Sample {
  int number = 0;
  std::uint64_t seed = 0;
};

struct LaunchOrder {
  static constexpr std::size_t kMaxArguments = 1024;

  std::size_t kernel;
  Index grid;
  Index block;
  std::size_t shared_bytes;
  Sample sample;
  std::array<void*, kMaxArguments> arguments;  // They point into `values`.
  alignas(64) std::array<std::byte, 64 * kMaxArguments> values;
};

// The parts of the arena that a kernel may touch.
struct OpenPages {
  struct Range {
    std::byte* start;
    std::size_t bytes;
  };
  std::uint64_t generation;
  std::size_t count;
  std::array<Range, Arena::kMaxBuffers> ranges;
};

// Why a sandbox ended. A kernel can write this, so it decides how a launch failed, never whether.
struct FaultReport {
  enum class Kind : int {
    none,
    machine,
    crash,
    bad_address,
    shared_overrun,
    local_overrun,
    divergent_barrier
  };
  enum class Access : int { unknown, read, write };

  std::atomic<Kind> kind;
  Access access;
  std::uintptr_t address;
  Index block;
  Index thread;
  int knows_thread;
  std::array<char, 1024> text;
};

// The memory that a module shares with its sandbox, besides the arena.
struct Mailbox {
  LaunchOrder launch;
  OpenPages pages;
  FaultReport fault;
};

}  // namespace kbench::cpu
