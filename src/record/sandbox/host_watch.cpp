#include "host_watch.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "kbench/process/deadlines.h"

namespace kbench {
namespace {

constexpr double kLookSeconds = 0.02;
constexpr long kMostHostThreads = 256;

}  // namespace

int HostWatch::milliseconds_to_next_look() const {
  return static_cast<int>(std::ceil(1000 * std::max(0.0, kLookSeconds - since_look_)));
}

void HostWatch::count_wait(double seconds, bool was_heard) {
  since_look_ += seconds;
  if (since_look_ < kLookSeconds) return;

  const ProcessState state = process_state(process_);
  if (state.is_asleep && !was_heard) {
    // One look says little about a long time for which a busy machine held the recorder up.
    slept_ += std::clamp(since_look_ - (state.cpu_seconds - computed_), 0.0, 2 * kLookSeconds);
  }
  // After a long gap the recorder was stopped, and the host code may have been too.
  if (!state.is_stopped) waited_ += std::min(since_look_, 10 * kLookSeconds);
  computed_ = state.cpu_seconds;
  since_look_ = 0;
  if (computed_ + slept_ > seconds_ || waited_ > patience_seconds(seconds_)) throw timeout();
  if (state.threads > kMostHostThreads) {
    throw HostFault(Status::crashed, "host_fault",
                    fmt::format("the host code has more than {} threads", kMostHostThreads));
  }
}

HostFault HostWatch::timeout() const {
  return {Status::timeout, "host_timeout",
          fmt::format("the host code did not finish within {:g} s", seconds_)};
}

}  // namespace kbench
