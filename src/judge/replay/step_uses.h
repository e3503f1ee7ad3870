#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "kbench/plan/program.h"

// What a plan's steps do with its buffers, as far as that shows without running them.
namespace kbench {

// Every buffer that the step names, perhaps more than once.
std::vector<std::size_t> buffers_of(const Step& step);

template <class Kind>
bool has_step(std::span<const Step> steps) {
  return std::ranges::any_of(steps,
                             [](const Step& step) { return std::holds_alternative<Kind>(step); });
}

// The call without its launches, and without the steps that would then read what nothing wrote.
// Unset if it could not give every output that way.
std::optional<Call> without_launches(const CasePlan& plan, const Case& which);

// What to tell a candidate that is right only when its buffers start as zeros. Empty if it sets
// them all.
std::string missing_zero_advice(const CasePlan& plan, const Case& which);

}  // namespace kbench
