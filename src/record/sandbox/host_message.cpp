#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "kbench/record/host_process.h"

namespace kbench {
namespace {

constexpr int kHostMessageDepth = 64;
constexpr int kHostMessageValues = 1'000'000;

[[noreturn]] void refuse_host_message(const std::string& fault) {
  throw HostFault(Status::crashed, "host_fault", "the host code sent kbench " + fault);
}

// Before it is parsed, since a value takes far more memory than its text.
void check_message_size(std::string_view line) {
  int depth = 0, values = 0;
  bool in_text = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char letter = line[i];
    if (letter == '"') in_text = !in_text;
    if (letter == '\\') ++i;
    if (in_text) continue;
    const bool opens = letter == '[' || letter == '{';
    if (letter == ']' || letter == '}') --depth;
    if (opens && ++depth > kHostMessageDepth) {
      refuse_host_message(fmt::format("values nested more than {} deep", kHostMessageDepth));
    }
    if ((opens || letter == ',') && ++values > kHostMessageValues) {
      refuse_host_message(fmt::format("more than {} values at once", kHostMessageValues));
    }
  }
}

}  // namespace

nlohmann::json parse_host_message(std::string_view line) {
  check_message_size(line);
  nlohmann::json message = nlohmann::json::parse(line, nullptr, false);
  if (!message.is_object()) refuse_host_message("a line that is no message");
  return message;
}

}  // namespace kbench
