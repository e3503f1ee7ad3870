#include "kbench/plan/string_lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace kbench {
namespace {

constexpr std::string_view kStringNameStart = "<string ";

}  // namespace

std::string StringLines::add(std::vector<int> module_lines) {
  std::string name = fmt::format("{}{}>", kStringNameStart, lines.size() + 1);
  lines[name] = std::move(module_lines);
  return name;
}

Location StringLines::traced(const Location& where) const {
  const auto found = lines.find(where.file);
  if (found == lines.end()) return where;
  const auto index = static_cast<std::size_t>(where.line) - 1;
  return {module_path, index < found->second.size() ? found->second[index] : 0};
}

std::string StringLines::traced(const std::string& message) const {
  std::string result;
  std::size_t done = 0;
  for (std::size_t start = 0; (start = message.find(kStringNameStart, done)) != message.npos;) {
    std::size_t end = std::min(message.find('>', start), message.size() - 1) + 1;
    Location where{message.substr(start, end - start)};
    for (int* number : {&where.line, &where.column}) {
      if (message[end] != ':') break;
      const auto read = std::from_chars(&message[end + 1], &message[message.size()], *number);
      if (read.ec == std::errc()) end = read.ptr - message.data();
    }
    result += message.substr(done, start - done) + to_string(traced(where));
    done = end;
  }
  return result + message.substr(done);
}

}  // namespace kbench
