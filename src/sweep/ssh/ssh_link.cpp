#include "ssh_link.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "kbench/core/shell.h"
#include "kbench/process/interrupt.h"

namespace kbench {
namespace {

constexpr std::chrono::seconds kHangUpGrace{3};
constexpr std::chrono::seconds kSignOfLifeInterval{1};
constexpr std::size_t kLongestIntroduction = 4096;

std::vector<std::string> ssh_command(const Options& options) {
  std::vector<std::string> words{"ssh"};
  if (const char* own = std::getenv("KBENCH_SSH"); own != nullptr && *own != '\0') {
    words = {"sh", "-c", std::string(own) + " \"$@\"", "KBENCH_SSH"};
  }
  const std::string program = options.remote_kbench.starts_with("~/")
                                  ? "~/" + shell_word(options.remote_kbench.substr(2))
                                  : shell_word(options.remote_kbench);
  // A terminal would garble the stream, and without the probes a dead link is waited on for ever.
  words.insert(words.end(), {"-T", "-o", "RemoteCommand=none", "-o", "ServerAliveInterval=15", "--",
                             options.remote_host, "exec " + program + " " + kRemoteEndCommand});
  return words;
}

// Text that is read as a frame's length gives one that no message has.
bool starts_with_stray_text(std::string_view arrived) {
  return arrived.size() >= 8 && arrived.substr(4, 4).find_first_not_of('\0') != std::string::npos;
}

}  // namespace

SshLink::SshLink(const Options& options) {
  auto [own_end, theirs] = make_socket_pair();
  socket_ = Channel(std::move(own_end));
  // ssh makes any other standard error non-blocking. After `2>&1 |` that would lose our output.
  auto [errors, their_errors] = make_pipe();
  if (isatty(STDERR_FILENO) == 0) errors_ = Channel(std::move(errors));
  const std::vector<std::string> command = ssh_command(options);
  if (find_program(command[0]).empty()) {
    throw MachineError("cannot start " + command[0] +
                       ", which --remote needs: " + strerror(ENOENT));
  }
  const int log = errors_.is_open() ? their_errors.get() : STDERR_FILENO;
  ssh_.emplace(command, std::array{theirs.get(), theirs.get(), log}, own_environment());
}

// Sends and takes what it can. False once the connection has ended.
bool SshLink::exchange(int milliseconds) {
  errors_.receive(0);
  const std::string errors = errors_.take_all();
  std::fwrite(errors.data(), 1, errors.size(), stderr);
  if (!socket_.is_open()) return false;
  const bool sending = left_ < leaving_.size();
  pollfd watched{socket_.descriptor(), static_cast<short>(sending ? POLLIN | POLLOUT : POLLIN), 0};
  if (poll(&watched, 1, milliseconds) <= 0) return true;
  if (sending) {
    const ssize_t sent = ::send(socket_.descriptor(), leaving_.data() + left_,
                                leaving_.size() - left_, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent > 0) left_ += static_cast<std::size_t>(sent);
    if (sent < 0 && errno != EAGAIN && errno != EINTR) left_ = leaving_.size();
  }
  socket_.receive(0);
  return socket_.is_open();
}

std::optional<std::string> SshLink::line_after(std::string_view start) {
  std::string& arrived = socket_.arrived();
  while (interrupt_signal() == 0 && exchange(Channel::kWaitMilliseconds)) {
    const std::size_t found = arrived.find(start);
    if (const std::size_t end = arrived.find('\n', found); end != std::string::npos) {
      std::string line = arrived.substr(found + start.size(), end - found - start.size());
      arrived.erase(0, end + 1);
      return line;
    }
    arrived.erase(0, arrived.size() - std::min(arrived.size(), kLongestIntroduction));
  }
  return std::nullopt;
}

void SshLink::send(std::string_view message) {
  leaving_.erase(0, std::exchange(left_, 0));
  leaving_ += frame_of(message);
  last_sent_ = std::chrono::steady_clock::now();
}

std::optional<std::string> SshLink::receive() {
  while (true) {
    if (auto message = socket_.take_frame()) return message;
    if (starts_with_stray_text(socket_.arrived())) {
      throw MachineError("something other than kbench printed to its standard output there");
    }
    if (!socket_.is_open()) return std::nullopt;
    if (interrupt_signal() != 0) {
      hang_up();
    } else {
      if (std::chrono::steady_clock::now() - last_sent_ > kSignOfLifeInterval) send("");
      exchange(Channel::kWaitMilliseconds);
    }
  }
}

int SshLink::hang_up() {
  if (!ssh_) return exit_status_;
  leaving_.clear();
  left_ = 0;
  if (socket_.is_open()) shutdown(socket_.descriptor(), SHUT_WR);
  const auto deadline = std::chrono::steady_clock::now() + kHangUpGrace;
  while (!ssh_->has_ended()) {
    const auto now = std::chrono::steady_clock::now();
    // SIGTERM lets a password prompt put the terminal back.
    if (now > deadline) ssh_->signal(now > deadline + kHangUpGrace ? SIGKILL : SIGTERM);
    if (!exchange(5)) poll(nullptr, 0, 5);
  }
  do {
    exchange(0);
  } while (socket_.receive(0));
  const int status = ssh_->wait();
  ssh_.reset();
  socket_.close();
  return exit_status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace kbench
