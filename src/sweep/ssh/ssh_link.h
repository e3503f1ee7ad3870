#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "kbench/process/channel.h"
#include "kbench/process/program.h"
#include "kbench/sweep/remote.h"

namespace kbench {

// The user's ssh, running kbench's remote end. It shares the terminal for its prompts, and its own
// messages go to standard error. Every wait ends at an interrupt.
class SshLink {
 public:
  // Throws MachineError if ssh cannot be started.
  explicit SshLink(const Options& options);
  SshLink(const SshLink&) = delete;
  SshLink& operator=(const SshLink&) = delete;
  ~SshLink() { hang_up(); }

  // The rest of the line after `start`. What comes before it, such as a shell's banner, is dropped.
  std::optional<std::string> line_after(std::string_view start);
  // The message leaves while receive() waits.
  void send(std::string_view message);
  // Unset once the connection has ended. Messages that arrived before that are still given.
  std::optional<std::string> receive();
  bool is_open() { return exchange(0); }

  // Lets the other end stop its workers, and gives ssh's exit status as a shell would.
  int hang_up();

 private:
  bool exchange(int milliseconds);

  std::optional<RunningProgram> ssh_;
  int exit_status_ = 0;
  Channel socket_;
  Channel errors_;  // ssh's standard error, unless that is the terminal.
  std::chrono::steady_clock::time_point last_sent_;
  std::string leaving_;
  std::size_t left_ = 0;  // How much of `leaving_` has gone.
};

}  // namespace kbench
