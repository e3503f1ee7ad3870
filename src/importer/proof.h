#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "kbench/task/task.h"

namespace kbench {

// What the source was given in one case and what it returned, as files of raw elements.
struct ProofCase {
  std::string name;
  std::vector<std::string> inputs;   // With their strides.
  std::vector<std::string> outputs;  // Widened to fp64.
  std::uint64_t seed = 0;            // From which the task's `prepare` makes those inputs.
};

// Runs the task's reference, in a process of its own, on the files in `folder`. Gives the way in
// which it fails to return what the source did, or nothing.
std::string find_disagreement(const Task& task, const std::vector<ProofCase>& proofs,
                              const std::filesystem::path& folder);

}  // namespace kbench
