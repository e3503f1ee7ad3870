#pragma once

#include <cstddef>

namespace kbench::cpu {

struct HostMemory {
  std::size_t total = 0;
  std::size_t available = 0;
};

// The machine's memory, or what this process's control groups allow if that is less.
HostMemory host_memory();

}  // namespace kbench::cpu
