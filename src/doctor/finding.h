#pragma once

#include <string>
#include <utility>
#include <vector>

namespace kbench {

// What one check found.
struct Finding {
  // From best to worst. What depends on timing is at worst a warning, since a busy machine can
  // cause it too.
  enum class State { skipped, passed, warning, failed };

  State state = State::passed;
  std::string message;
  std::vector<std::pair<std::string, double>> figures;
  std::vector<std::string> libraries;  // Paths, from the check that looks at those.
};

}  // namespace kbench
