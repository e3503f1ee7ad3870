#include "line_reader.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "kbench/core/ascii.h"
#include "kbench/runner/interrupt.h"

namespace kbench {

void LineReader::take(std::string_view bytes, std::vector<std::string>& lines) {
  while (true) {
    const std::size_t end = bytes.find('\n');
    partial_ += bytes.substr(0, std::min(end, longest_ + 1 - partial_.size()));
    if (end == std::string_view::npos) return;
    std::string line = std::exchange(partial_, {});
    if (!ascii::trim(line).empty()) lines.push_back(std::move(line));
    bytes.remove_prefix(end + 1);
  }
}

std::vector<std::string> LineReader::next_lines() {
  constexpr int kPollMilliseconds = 200;
  std::vector<std::string> lines;
  std::string chunk(std::size_t{1} << 20, '\0');
  while (lines.empty() && !ended_ && interrupt_signal() == 0) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, kPollMilliseconds) <= 0) continue;
    const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    ended_ = count <= 0;
    take(ended_ ? "\n" : std::string_view(chunk.data(), static_cast<std::size_t>(count)), lines);
  }
  return lines;
}

}  // namespace kbench
