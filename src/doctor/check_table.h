#pragma once

#include <span>
#include <string_view>

#include "finding.h"
#include "kbench/session/session.h"

namespace kbench {

struct Check {
  std::string_view name;
  // No driver or kernel runs in the calling process.
  Finding (*run)(const ChosenDevice& device);
  // What a failure, and a warning, mean for verdicts.
  std::string_view if_failed;
  std::string_view if_warned;
};

// In the order in which to run them.
std::span<const Check> all_checks();

}  // namespace kbench
