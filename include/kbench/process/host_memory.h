#pragma once

#include <sys/types.h>

#include <cstddef>

namespace kbench {

struct HostMemory {
  std::size_t total = 0;
  std::size_t available = 0;  // Less a margin, so that taking all of it kills no process.
};

// The machine's memory, or what this process's control groups or `ulimit -m` allow if that is less.
// The last bounds each process by itself: `process`, or by default this one.
HostMemory host_memory(pid_t process = 0);

}  // namespace kbench
