#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "host/sandbox/mailbox.h"

namespace kbench::cpu {

constexpr int kMaxLanes = 64;
constexpr int kMaxWaves = 32;
constexpr int kMaxBlockThreads = 1024;

// What a GPU leaves to chance, as one sample fixes it. Samples 0 to 3 pair each direction of the
// waves with each kind of junk; later ones are shuffled.
class Schedule {
 public:
  Schedule() = default;
  Schedule(const LaunchOrder& launch, bool may_wait, int wave_size);

  [[nodiscard]] std::uint64_t block_count() const { return blocks_; }
  [[nodiscard]] int wave_count() const { return wave_count_; }
  // What comes at a position in the order.
  [[nodiscard]] Index block(std::uint64_t position) const;
  [[nodiscard]] int wave(int position) const { return waves_[position]; }
  [[nodiscard]] int lane(int position) const { return lanes_[position]; }
  // Repeated, it is a NaN or a large finite number in every floating-point type.
  [[nodiscard]] std::byte junk() const { return junk_; }
  // Whether the first of two racing stores wins, rather than the last.
  [[nodiscard]] bool loses_updates() const { return loses_updates_; }

 private:
  Index grid_{};
  std::uint64_t blocks_ = 0;
  std::uint64_t first_block_ = 0;
  bool blocks_descend_ = false;
  int wave_count_ = 0;
  std::array<std::uint8_t, kMaxWaves> waves_{};
  std::array<std::uint8_t, kMaxLanes> lanes_{};
  std::byte junk_{};
  bool loses_updates_ = false;
};

}  // namespace kbench::cpu
