#include "kbench/results/result.h"

#include <array>

namespace kbench {
namespace {

// In the order of the enums.
constexpr std::array<std::string_view, 15> kStatusNames{
    "passed",  "wrong",   "compile_error", "launch_error", "crashed",
    "timeout", "partial", "missing",       "task_error",   "machine_error",
    "skipped", "not_run", "library_only",  "unsupported",  "compiled"};
constexpr std::array<std::string_view, 3> kCaseKindNames{"listed", "smoke", "hidden"};

template <class Enum, class Names>
std::optional<Enum> enum_named(const Names& names, std::string_view text) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == text) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace

std::string_view to_string(Status status) {
  return kStatusNames.at(static_cast<std::size_t>(status));
}

std::string_view to_string(CaseKind kind) {
  return kCaseKindNames.at(static_cast<std::size_t>(kind));
}

std::optional<Status> parse_status(std::string_view text) {
  return enum_named<Status>(kStatusNames, text);
}

std::optional<CaseKind> parse_case_kind(std::string_view text) {
  return enum_named<CaseKind>(kCaseKindNames, text);
}

bool times_mean_something(const DeviceRecord& device) { return device.kind != "cpu"; }

bool is_emulated(const DeviceRecord& device) {
  return device.kind == "cpu" && device.arch.starts_with("gfx");
}

std::string architecture_name(const DeviceRecord& device) {
  if (is_emulated(device)) return "CPU device as " + device.arch;
  return device.kind == "cpu" ? "CPU device" : device.arch;
}

}  // namespace kbench
