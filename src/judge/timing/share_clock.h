#pragma once

#include <memory>
#include <vector>

#include "kbench/device/device.h"

namespace kbench {

// Splits one run of a candidate's steps into LibTorch's time and the rest. Its events cost time, so
// such a run is not one of the timed samples.
class ShareClock {
 public:
  explicit ShareClock(Device& device) : device_(device) {}

  // Before each step is queued.
  void begin_step(bool in_library);
  void stop() { mark(false); }
  // Waits for the device.
  double library_share();

 private:
  struct Mark {
    std::unique_ptr<Event> event;
    bool in_library;  // What follows it.
  };

  void mark(bool in_library);

  Device& device_;
  std::vector<Mark> marks_;
};

}  // namespace kbench
