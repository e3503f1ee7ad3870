#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>

#include "kbench/process/channel.h"
#include "kbench/process/process_usage.h"

namespace kbench {

// For a forked child, which has every descriptor of its parent.
void close_all_from(int first);

// Whether a group's leader stops children of its own, and so continues them too.
enum class OwnStops { none, of_children };

// A forked process that leads a process group, and a socket to it. The group ends with this object
// or with its owner, however that ends. A child that runs another program gets SIGHUP instead.
class ChildGroup {
 public:
  static constexpr std::chrono::milliseconds kLookInterval{200};

  // `main` runs in the child, with its end of the socket. Throws MachineError if there can be no
  // new process.
  explicit ChildGroup(const std::function<void(int socket)>& main,
                      OwnStops own_stops = OwnStops::none);
  ChildGroup(const ChildGroup&) = delete;
  ChildGroup& operator=(const ChildGroup&) = delete;
  ~ChildGroup() { stop(); }

  Channel& channel() { return channel_; }
  // 0 once it is stopped.
  [[nodiscard]] pid_t id() const { return id_; }

  // The group now, with only the stops that came from outside. Once those have lasted a moment it
  // continues the processes, since nobody else may, and the run would wait for ever.
  ProcessUsage look();
  // look(), if that is due. Whoever waits for the group calls one of the two all the while.
  void attend();
  // As the channel's, and attending meanwhile.
  void send(std::string_view bytes);
  std::optional<std::string> await_line();

  void kill_all() const;
  // Kills the group and waits for all of it. Gives the leader's status, as waitpid does.
  int stop();

 private:
  Channel channel_;
  pid_t id_ = 0;
  OwnStops own_stops_;
  std::chrono::steady_clock::time_point looked_ = std::chrono::steady_clock::now();
  int looks_while_stopped_ = 0;
};

}  // namespace kbench
