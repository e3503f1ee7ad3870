#pragma once

#include <span>
#include <vector>

#include "judge_context.h"
#include "kbench/reference/held_tensor.h"

namespace kbench {

// How one input is drawn.
struct Draw {
  Init init;
  std::uint64_t seed = 0;
  LowBits low_bits;
};

// These give inputs' values in tensors of their own, where they cannot be drawn in their buffers.
HeldTensor draw_apart(TensorOps& ops, const CaseTensor& input, const Draw& draw);
// Draws all, and calls the task's `prepare`. Leaves the turn with the judge.
std::vector<HeldTensor> draw_and_prepare(JudgeContext& context, const Problem& problem,
                                         std::span<const Draw> draws, std::uint64_t seed);

}  // namespace kbench
