#pragma once

#include <array>

#include "code/chip.h"
#include "code/instruction.h"
#include "lanes.h"

namespace kbench::emulator {

// Memory instructions take effect at once here. This keeps the counters that hardware has, to tell
// which of their results a wave has waited for.
class Waits {
 public:
  void reset(Chip chip);

  // After a memory instruction, for which `lanes` were active.
  void issue(const Instruction& instruction, u64 lanes, bool went_to_lds);
  void wait(Counter counter, u64 still_outstanding);

  [[nodiscard]] bool expects_results() const { return expects_results_; }
  // The load that has yet to fill a register which this instruction uses, or null.
  [[nodiscard]] const Instruction* unawaited(const Instruction& instruction, u64 lanes) const;

  [[nodiscard]] u64 issued(Counter counter) const { return of(counter).issued; }
  [[nodiscard]] u64 retired(Counter counter) const { return of(counter).retired; }

 private:
  struct Queue {
    u64 issued = 0;
    u64 retired = 0;
    u64 last_with_result = 0;
  };
  struct Result {
    u64 number = 0;  // In its queue.
    u64 lanes = 0;
    const Instruction* load = nullptr;
    Counter counter = Counter::load;
  };

  Queue& of(Counter counter) { return queues_[static_cast<int>(counter)]; }
  [[nodiscard]] const Queue& of(Counter counter) const {
    return queues_[static_cast<int>(counter)];
  }
  void count(Counter counter);

  Chip chip_ = Chip::gfx942;
  bool expects_results_ = false;
  std::array<Queue, 4> queues_;
  std::array<Result, kScalarRegisters + kVectorRegisters> results_;
};

}  // namespace kbench::emulator
