#include "wave.h"

#include <bit>

namespace kbench::cpu {

void Wave::resolve_exchanges() {
  LaneMask earliest = 0;
  std::uintptr_t earliest_code = UINTPTR_MAX;
  for (LaneMask left = exchanging_; left != 0;) {
    const int lane = std::countr_zero(left);
    const Exchange& exchange = exchanges_[lane];
    const LaneMask group = partners_of(lane);
    left &= ~group;
    const LaneMask expected = exchange.mask != 0 ? exchange.mask & live : live;
    if ((expected & ~group) == 0) {
      resolve(group);
    } else if (address_of(exchange.code) < earliest_code) {
      earliest = group;
      earliest_code = address_of(exchange.code);
    }
  }
  // The wave has diverged. The lanes furthest behind go on alone, so that they can catch up.
  if (runnable == 0 && yielded == 0 && earliest != 0) resolve(earliest);
}

LaneMask Wave::partners_of(int lane) const {
  const Exchange& mine = exchanges_[lane];
  LaneMask group = 0;
  for (LaneMask left = exchanging_; left != 0; left &= left - 1) {
    const int other = std::countr_zero(left);
    const Exchange& theirs = exchanges_[other];
    if (theirs.combine == mine.combine && theirs.mask == mine.mask &&
        (mine.mask != 0 || theirs.line == mine.line)) {
      group |= lane_bit(other);
    }
  }
  return group;
}

void Wave::resolve(LaneMask group) {
  exchanges_[std::countr_zero(group)].combine(slots_.data(), group);
  exchanging_ &= ~group;
  runnable |= group;
  ++exchanges_done;
}

}  // namespace kbench::cpu
