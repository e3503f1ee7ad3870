#include "ssh_link.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>

#include "kbench/core/shell.h"
#include "kbench/runner/interrupt.h"
#include "worker_link.h"

namespace kbench {
namespace {

constexpr int kSshPollMilliseconds = 200;
constexpr std::chrono::seconds kHangUpGrace{3};
constexpr std::chrono::seconds kSignOfLifeInterval{1};
constexpr std::size_t kLongestIntroduction = 4096;

std::vector<std::string> ssh_command(const Remote& remote) {
  std::vector<std::string> words{"ssh"};
  if (const char* own = std::getenv("KBENCH_SSH"); own != nullptr && *own != '\0') {
    words = {"sh", "-c", std::string(own) + " \"$@\"", "KBENCH_SSH"};
  }
  const std::string program = remote.kbench.starts_with("~/")
                                  ? "~/" + shell_word(remote.kbench.substr(2))
                                  : shell_word(remote.kbench);
  // A terminal would garble the stream, and without the probes a dead link is waited on for ever.
  words.insert(words.end(), {"-T", "-o", "RemoteCommand=none", "-o", "ServerAliveInterval=15", "--",
                             remote.host, "exec " + program + " " + kRemoteEndCommand});
  return words;
}

// Text that is read as a frame's length gives one that no message has.
bool starts_with_stray_text(std::string_view arrived) {
  return arrived.size() >= 8 && arrived.substr(4, 4).find_first_not_of('\0') != std::string::npos;
}

}  // namespace

SshLink::SshLink(const Remote& remote) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_error("start ssh");
  }
  socket_ = FileDescriptor(ends[0]);
  const FileDescriptor theirs(ends[1]);
  // ssh makes any other standard error non-blocking. After `2>&1 |` that would lose our output.
  FileDescriptor their_errors;
  if (isatty(STDERR_FILENO) == 0) {
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("start ssh");
    errors_ = FileDescriptor(ends[0]);
    their_errors = FileDescriptor(ends[1]);
    fcntl(errors_.get(), F_SETFL, O_NONBLOCK);
  }

  std::vector<std::string> words = ssh_command(remote);
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, theirs.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, theirs.get(), STDOUT_FILENO);
  if (their_errors.is_open()) {
    posix_spawn_file_actions_adddup2(&actions, their_errors.get(), STDERR_FILENO);
  }
  const int error = posix_spawnp(&pid_, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0) throw_system_error("start " + words[0] + ", which --remote needs");
}

void SshLink::pass_on_errors() {
  if (!errors_.is_open()) return;
  std::array<char, 65536> chunk;
  const ssize_t count = read(errors_.get(), chunk.data(), chunk.size());
  if (count > 0) std::fwrite(chunk.data(), 1, static_cast<std::size_t>(count), stderr);
  if (count == 0) errors_.reset();
}

// Sends and takes what it can. False once the connection has ended.
bool SshLink::exchange(int milliseconds) {
  pass_on_errors();
  if (!socket_.is_open()) return false;
  const bool sending = left_ < leaving_.size();
  pollfd watched{socket_.get(), static_cast<short>(sending ? POLLIN | POLLOUT : POLLIN), 0};
  if (poll(&watched, 1, milliseconds) <= 0) return true;
  if (sending) {
    const ssize_t sent = ::send(socket_.get(), leaving_.data() + left_, leaving_.size() - left_,
                                MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent > 0) left_ += static_cast<std::size_t>(sent);
    if (sent < 0 && errno != EAGAIN && errno != EINTR) left_ = leaving_.size();
  }
  std::array<char, 65536> chunk;
  const ssize_t count = recv(socket_.get(), chunk.data(), chunk.size(), MSG_DONTWAIT);
  if (count > 0) arrived_.append(chunk.data(), static_cast<std::size_t>(count));
  if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) socket_.reset();
  return socket_.is_open();
}

std::optional<std::string> SshLink::line_after(std::string_view start) {
  while (interrupt_signal() == 0 && exchange(kSshPollMilliseconds)) {
    const std::size_t found = arrived_.find(start);
    if (const std::size_t end = arrived_.find('\n', found); end != std::string::npos) {
      std::string line = arrived_.substr(found + start.size(), end - found - start.size());
      arrived_.erase(0, end + 1);
      return line;
    }
    arrived_.erase(0, arrived_.size() - std::min(arrived_.size(), kLongestIntroduction));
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
    if (auto message = take_frame(arrived_)) return message;
    if (starts_with_stray_text(arrived_)) {
      throw MachineError("something other than kbench printed to its standard output there");
    }
    if (!socket_.is_open()) return std::nullopt;
    if (interrupt_signal() != 0) {
      hang_up();
    } else {
      if (std::chrono::steady_clock::now() - last_sent_ > kSignOfLifeInterval) send("");
      exchange(kSshPollMilliseconds);
    }
  }
}

int SshLink::hang_up() {
  if (pid_ == 0) return exit_status_;
  leaving_.clear();
  left_ = 0;
  if (socket_.is_open()) shutdown(socket_.get(), SHUT_WR);
  const auto deadline = std::chrono::steady_clock::now() + kHangUpGrace;
  int status = 0;
  while (waitpid(pid_, &status, WNOHANG) == 0) {
    const auto now = std::chrono::steady_clock::now();
    // SIGTERM lets a password prompt put the terminal back.
    if (now > deadline) kill(pid_, now > deadline + kHangUpGrace ? SIGKILL : SIGTERM);
    if (!exchange(5)) poll(nullptr, 0, 5);
  }
  for (std::size_t size = std::string::npos; size != arrived_.size(); exchange(0)) {
    size = arrived_.size();
  }
  pid_ = 0;
  socket_.reset();
  return exit_status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace kbench
