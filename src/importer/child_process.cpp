#include "child_process.h"

#include <poll.h>
#include <sys/socket.h>

#include <array>

#include "kbench/runner/interrupt.h"

namespace kbench {

ChildProcess::ChildProcess(const std::function<void()>& main)
    : group_([&main](int socket) {
        dup2(socket, STDIN_FILENO);
        dup2(socket, STDOUT_FILENO);
        main();
      }) {}

void ChildProcess::write_line(const std::string& line) {
  const std::string bytes = line + '\n';
  send(group_.socket(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

std::optional<std::string> ChildProcess::read_line() {
  constexpr int kInterruptCheckMs = 100;
  while (unread_.find('\n') == std::string::npos) {
    if (interrupt_signal() != 0) return std::nullopt;
    pollfd wanted{group_.socket(), POLLIN, 0};
    if (poll(&wanted, 1, kInterruptCheckMs) <= 0) continue;
    std::array<char, 4096> chunk{};
    const ssize_t count = read(group_.socket(), chunk.data(), chunk.size());
    if (count <= 0) return std::nullopt;
    unread_.append(chunk.data(), static_cast<std::size_t>(count));
  }
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return line;
}

}  // namespace kbench
