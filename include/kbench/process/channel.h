#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "kbench/core/file_descriptor.h"

namespace kbench {

// The two ends, the reading one first. A program that is started inherits neither. These throw
// MachineError.
std::pair<FileDescriptor, FileDescriptor> make_pipe();
std::pair<FileDescriptor, FileDescriptor> make_socket_pair();

// A message travels as its length, then its bytes.
std::string frame_of(std::string_view message);

// The bytes that another process sends. The descriptor's mode is left alone, since others may share
// it.
class Channel {
 public:
  // How long a wait may take to notice an interrupt.
  static constexpr int kWaitMilliseconds = 200;

  Channel() = default;
  explicit Channel(FileDescriptor end) : end_(std::move(end)) {}

  [[nodiscard]] int descriptor() const { return end_.get(); }
  // False after the end of the stream. What arrived before that can still be taken.
  [[nodiscard]] bool is_open() const { return end_.is_open(); }
  void close() { end_.reset(); }

  // Adds to arrived(). False if nothing came in that time.
  bool receive(int milliseconds);
  std::string& arrived() { return arrived_; }
  std::string take_all() { return std::exchange(arrived_, {}); }
  std::optional<std::string> take_frame();

  // These wait. They give nothing at the end of the stream, or after an interrupt.
  std::optional<std::string> await_frame();
  std::optional<std::string> await_line();

  // For a socket. If the other end is gone, that shows in the next receive().
  void send(std::string_view bytes) const;

 private:
  bool await_more();

  FileDescriptor end_;
  std::string arrived_;
};

}  // namespace kbench
