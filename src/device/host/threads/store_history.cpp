#include "store_history.h"

namespace kbench::cpu {

bool StoreHistory::admit(const Store& store) {
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  Slot& slot = slots_[store.address * kGoldenRatio >> (64 - kSlotBits)];
  while (slot.busy.test_and_set(std::memory_order_acquire)) {
  }
  const bool admitted = !races(slot.store, store);
  if (admitted) slot.store = store;
  slot.busy.clear(std::memory_order_release);
  return admitted;
}

// Anything that might order the two is taken to.
bool StoreHistory::races(const Store& first, const Store& second) const {
  if (first.address != second.address || first.bytes != second.bytes) return false;
  if (first.block != second.block) {
    return first.block >= first_block_ && !second.is_shared && second.block_atomics == 0;
  }
  if (first.barriers != second.barriers || first.block_atomics != second.block_atomics)
    return false;
  return first.wave != second.wave ||
         (first.lane != second.lane && first.wave_exchanges == second.wave_exchanges);
}

}  // namespace kbench::cpu
