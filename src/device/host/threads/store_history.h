#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

namespace kbench::cpu {

// A plain store, and how far its block had synchronised by then.
struct Store {
  std::uintptr_t address = 0;
  std::size_t bytes = 0;
  bool is_shared = false;
  std::uint64_t block = 0;  // Unique across launches.
  int wave = 0;
  int lane = 0;
  std::uint64_t barriers = 0;
  std::uint64_t wave_exchanges = 0;
  std::uint64_t block_atomics = 0;
};

// Fibers never interrupt each other between a load and a store, so no update would ever be lost.
// But when nothing orders two threads' stores to one place, a GPU may let either win. Letting the
// first win gives what a plain `+=` gives there, and leaves a race that does no harm harmless.
class StoreHistory {
 public:
  // Call it while no block runs.
  void begin_launch() { first_block_ = next_block_; }
  // A value for Store::block.
  std::uint64_t begin_block() { return next_block_++; }
  // False if the store races with an earlier one. It remembers only recent stores.
  bool admit(const Store& store);

 private:
  static constexpr int kSlotBits = 14;
  struct Slot {
    std::atomic_flag busy;
    Store store;
  };

  [[nodiscard]] bool races(const Store& first, const Store& second) const;

  std::vector<Slot> slots_ = std::vector<Slot>(std::size_t{1} << kSlotBits);
  std::atomic<std::uint64_t> next_block_ = 1;
  std::uint64_t first_block_ = 1;
};

}  // namespace kbench::cpu
