#pragma once

#include "kbench/session/case_selection.h"

namespace kbench {

// The names of the cases for each step of a search.
struct TuneCases {
  std::vector<std::string> timed;      // Their geometric mean is what is minimised.
  std::vector<std::string> screening;  // Some or all of those.
  std::vector<std::string> first;      // What every configuration runs.
  std::vector<std::string> second;     // What a promising one runs next. It may be empty.
  std::vector<std::string> last;       // What the winner must pass.
};

// Throws InputError if the settings select no case.
TuneCases choose_tune_cases(const Task& task, const Settings& settings, const DeviceInfo& device,
                            bool exhaustive);

}  // namespace kbench
