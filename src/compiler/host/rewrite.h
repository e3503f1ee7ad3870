#pragma once

#include <string>
#include <string_view>

namespace kbench::host {

// What rewritten code leaves in the assembly.
constexpr std::string_view kKernelMark = "# kbench_kernel ";  // Followed by the launch bound.
constexpr std::string_view kMayWaitMark = "# kbench_may_wait";
// An alignment that no variable needs marks the references to dynamic shared memory.
constexpr int kDynamicReferenceAlignment = 8192;

struct Rewritten {
  std::string source;
  std::string errors;  // In g++'s form.
  bool has_volatile = false;
  bool has_builtin_atomics = false;
};

// Turns preprocessed HIP into C++ for g++, line for line. Refuses what could put code of its own
// choosing into the assembly, or run when the code is loaded.
Rewritten rewrite_for_host(std::string_view preprocessed, bool has_host_half);

}  // namespace kbench::host
