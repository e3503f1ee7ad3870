#include "kbench/process/channel.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>

#include "kbench/core/error.h"
#include "kbench/process/interrupt.h"

namespace kbench {

std::pair<FileDescriptor, FileDescriptor> make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("start a process");
  return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

std::pair<FileDescriptor, FileDescriptor> make_socket_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_error("start a process");
  }
  return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

std::string frame_of(std::string_view message) {
  const std::uint64_t length = message.size();
  return std::string(reinterpret_cast<const char*>(&length), sizeof(length)).append(message);
}

bool Channel::receive(int milliseconds) {
  pollfd watched{end_.get(), POLLIN, 0};
  if (!is_open() || poll(&watched, 1, milliseconds) <= 0) return false;
  std::array<char, 65536> chunk;
  const ssize_t count = read(end_.get(), chunk.data(), chunk.size());
  if (count > 0) arrived_.append(chunk.data(), static_cast<std::size_t>(count));
  if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) close();
  return count > 0;
}

std::optional<std::string> Channel::take_frame() {
  std::uint64_t length = 0;
  if (arrived_.size() < sizeof(length)) return std::nullopt;
  std::memcpy(&length, arrived_.data(), sizeof(length));
  if (arrived_.size() - sizeof(length) < length) return std::nullopt;
  std::string message = arrived_.substr(sizeof(length), length);
  arrived_.erase(0, sizeof(length) + length);
  return message;
}

bool Channel::await_more() {
  while (is_open() && interrupt_signal() == 0) {
    if (receive(kWaitMilliseconds)) return true;
  }
  return false;
}

std::optional<std::string> Channel::await_frame() {
  std::optional<std::string> message = take_frame();
  while (!message && await_more()) message = take_frame();
  return message;
}

std::optional<std::string> Channel::await_line() {
  while (arrived_.find('\n') == std::string::npos) {
    if (!await_more()) return std::nullopt;
  }
  std::string line = arrived_.substr(0, arrived_.find('\n'));
  arrived_.erase(0, line.size() + 1);
  return line;
}

void Channel::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent =
        TEMP_FAILURE_RETRY(::send(end_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (sent < 0) return;
    bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
}

}  // namespace kbench
