#pragma once

#include <sys/types.h>

#include <cstddef>
#include <vector>

namespace kbench {

struct ProcessUsage {
  double cpu_seconds = 0;
  std::size_t resident_bytes = 0;
  std::vector<pid_t> stopped;  // By a signal.
};

// Of a process group now, with the time of the children that it has waited for.
ProcessUsage group_usage(pid_t group);

struct ProcessState {
  double cpu_seconds = 0;
  long threads = 0;
  bool is_asleep = false;  // Its first thread waits, and not for a core or a disk.
  bool has_ended = true;
  bool is_stopped = false;
};

ProcessState process_state(pid_t process);

// Of this process, and the children that it has waited for.
double own_cpu_seconds();

// The cores that this process may run on.
std::size_t usable_cores();

}  // namespace kbench
