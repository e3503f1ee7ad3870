#pragma once

#include <sys/types.h>

#include <functional>

#include "kbench/process/channel.h"

namespace kbench {

// For a forked child, which has every descriptor of its parent.
void close_all_from(int first);

// A forked process that leads a process group, and a socket to it. The group ends with this object
// or with its owner, however that ends. A child that runs another program gets SIGHUP instead.
class ChildGroup {
 public:
  // `main` runs in the child, with its end of the socket. Throws MachineError if there can be no
  // new process.
  explicit ChildGroup(const std::function<void(int socket)>& main);
  ChildGroup(const ChildGroup&) = delete;
  ChildGroup& operator=(const ChildGroup&) = delete;
  ~ChildGroup() { stop(); }

  Channel& channel() { return channel_; }
  // 0 once it is stopped.
  [[nodiscard]] pid_t id() const { return id_; }

  void kill_all() const;
  // Kills the group and waits for all of it. Gives the leader's status, as waitpid does.
  int stop();

 private:
  Channel channel_;
  pid_t id_ = 0;
};

}  // namespace kbench
