#pragma once

#include <unistd.h>

#include <atomic>
#include <string_view>

namespace kbench::cpu {

// Where a candidate's printf goes: to standard error, within limits.
class KernelOutput {
 public:
  static constexpr std::size_t kMostBytesPerCall = 4095;

  [[nodiscard]] bool is_full() const { return printed_ >= kMostBytes; }
  void restart() { printed_ = 0; }

  void print(std::string_view text) {
    text = text.substr(0, kMostBytesPerCall);
    const std::size_t before = printed_.fetch_add(text.size());
    if (before >= kMostBytes) return;
    write_to_stderr(text);
    if (before + text.size() >= kMostBytes) {
      write_to_stderr("\nkbench: the kernel has printed 1 MiB; the rest is dropped\n");
    }
  }

 private:
  // A run shows far less than this. Stopping here saves the time that the rest would take.
  static constexpr std::size_t kMostBytes = std::size_t{1} << 20;

  static void write_to_stderr(std::string_view text) {
    [[maybe_unused]] const auto written = write(STDERR_FILENO, text.data(), text.size());
  }

  std::atomic<std::size_t> printed_ = 0;
};

}  // namespace kbench::cpu
