#pragma once

#include <functional>
#include <memory>

#include "timing_conditions.h"

namespace kbench {

// Times one side of a case on the device's own clock, sample after sample.
class Stopwatch {
 public:
  struct Reading {
    double milliseconds = 0;
    bool held = false;  // All the work was queued before any ran, so the host's speed is not in it.
    bool disturbed = false;  // The hold ran out, and may work next time.
  };

  // Without `conditions` nothing is held.
  Stopwatch(Device& device, TimingConditions* conditions)
      : conditions_(conditions),
        start_(device.make_timing_event()),
        stop_(device.make_timing_event()) {}

  // Queues what `work` does between two events, behind a kernel that holds the stream meanwhile.
  void time(const std::function<void()>& work);
  // The next work differs from the last, so it is treated as a first call.
  void start_over() {
    first_ = true;
    expired_in_a_row_ = 0;
  }
  // Waits for that work.
  Reading read();

 private:
  TimingConditions* conditions_;
  std::unique_ptr<Event> start_;
  std::unique_ptr<Event> stop_;
  bool first_ = true;
  std::uint32_t hold_ = 0;  // The number of this region's hold, or 0.
  int expired_in_a_row_ = 0;
};

}  // namespace kbench
