#pragma once

#include <sys/types.h>

#include "kbench/record/host_process.h"

namespace kbench {

// Holds host code to its time and its threads, by looking at it while the recorder waits.
class HostWatch {
 public:
  HostWatch(pid_t process, double seconds) : process_(process), seconds_(seconds) {}

  [[nodiscard]] int milliseconds_to_next_look() const;
  // `was_heard` if it may now be waiting for the recorder. Throws HostFault.
  void count_wait(double seconds, bool was_heard);
  [[nodiscard]] HostFault timeout() const;

 private:
  pid_t process_;
  double seconds_;
  double waited_ = 0;
  double since_look_ = 0;
  double computed_ = 0;
  double slept_ = 0;
};

}  // namespace kbench
