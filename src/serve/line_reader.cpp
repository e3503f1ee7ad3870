#include "line_reader.h"

#include <utility>

#include "kbench/core/ascii.h"
#include "kbench/process/interrupt.h"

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
  constexpr std::size_t kBatchBytes = std::size_t{1} << 20;
  std::vector<std::string> lines;
  while (lines.empty() && input_.is_open() && interrupt_signal() == 0) {
    bool more = input_.receive(Channel::kWaitMilliseconds);
    while (more && input_.arrived().size() < kBatchBytes) more = input_.receive(0);
    take(input_.take_all() + (input_.is_open() ? "" : "\n"), lines);
  }
  return lines;
}

}  // namespace kbench
