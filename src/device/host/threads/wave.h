#pragma once

#include <array>

#include "runtime_abi.h"
#include "schedule.h"

namespace kbench::cpu {

using kbench_cpu::LaneMask;

constexpr LaneMask lane_bit(int lane) { return LaneMask{1} << lane; }

// What each lane of a wave is doing. A live lane that is in no other set waits at the barrier.
class Wave {
 public:
  struct Exchange {
    kbench_cpu::Combine combine;
    LaneMask mask;
    int line;
    const void* code;  // Where in the kernel's code the lane waits.
  };

  LaneMask live = 0;
  LaneMask runnable = 0;
  LaneMask yielded = 0;
  std::uint64_t exchanges_done = 0;

  void wait(int lane, void* slot, const Exchange& exchange) {
    slots_[lane] = slot;
    exchanges_[lane] = exchange;
    exchanging_ |= lane_bit(lane);
  }

  // Carries out the exchanges that can wait no longer, and makes their lanes runnable. Call it
  // when none is.
  void resolve_exchanges();

 private:
  [[nodiscard]] LaneMask partners_of(int lane) const;
  void resolve(LaneMask group);

  LaneMask exchanging_ = 0;
  std::array<void*, kMaxLanes> slots_{};
  std::array<Exchange, kMaxLanes> exchanges_{};
};

}  // namespace kbench::cpu
