#pragma once

#include <poll.h>

#include <chrono>
#include <csignal>
#include <functional>
#include <memory>
#include <vector>

#include "kbench/process/child_group.h"
#include "kbench/process/mapping.h"
#include "kbench/process/process_usage.h"
#include "kbench/process/worker_link.h"

namespace kbench {

// A forked worker, as its supervisor sees it. All that it started ends with this object.
class WorkerProcess {
 public:
  struct Ending {
    int signal = 0;  // 0 if it exited.
    Activity activity = Activity::idle;
    std::string description;  // "ended by signal 6 (Aborted) after: <its last line>"

    // Something other than its own work ended it, such as a user or a shortage of memory.
    [[nodiscard]] bool from_outside() const {
      return signal == SIGKILL || signal == SIGTERM || signal == SIGINT;
    }
  };

  // How long the present activity has lasted, to within the time between calls. Time for which the
  // worker or its supervisor was stopped does not count.
  struct Phase {
    Activity activity = Activity::idle;
    double seconds = 0;
    ProcessUsage usage;  // The time is this phase's. Both are 0 in its first moments.
    bool warming_up = false;
  };

  // Throws MachineError if there can be no new process.
  explicit WorkerProcess(const std::function<void(WorkerLink&)>& main,
                         OwnStops own_stops = OwnStops::none);

  [[nodiscard]] pid_t id() const { return group_->id(); }

  // A worker that has died shows as ended() later.
  void send(std::string_view message) { group_->send(frame_of(message)); }

  void add_to(std::vector<pollfd>& watched) const;
  // These two never wait.
  std::optional<std::string> next_message();
  std::string take_output();
  [[nodiscard]] bool ended() const { return !group_->channel().is_open(); }

  Phase phase();
  // Kills the group, so that several can die at once before each is stopped.
  void kill_group() const { group_->kill_all(); }
  Ending stop();

 private:
  Mapping page_memory_;
  ActivityPage* page_;
  Channel output_;
  std::unique_ptr<ChildGroup> group_;
  std::string last_output_;

  std::uint64_t changes_seen_ = 0;
  Activity activity_seen_ = Activity::idle;
  std::chrono::steady_clock::time_point last_call_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point usage_read_ = last_call_;
  double phase_seconds_ = 0;
  std::optional<double> cpu_at_phase_start_;
  ProcessUsage usage_;
};

}  // namespace kbench
