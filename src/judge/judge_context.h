#pragma once

#include <functional>
#include <memory>

#include "check/tensor_ops.h"
#include "timing/timing_conditions.h"

namespace kbench {

// What stays set up on a device from one case to the next.
struct JudgeContext {
  void turn_to(Actor next) {
    actor = next;
    on_turn(next);
  }

  Device& device;
  TensorOps ops;
  std::function<void(Actor)> on_turn;
  std::function<void()> on_warm_up;  // May be empty.
  Actor actor = Actor::judge;
  std::unique_ptr<TimingConditions> conditions;  // Null where times mean nothing.
};

}  // namespace kbench
