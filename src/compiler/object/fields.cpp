#include "kbench/compiler/fields.h"

#include <fmt/format.h>

#include <algorithm>

#include "backend.h"
#include "tables.h"
#include "text.h"

namespace kbench {
namespace {

constexpr std::string_view kFieldNamespace = "kbench_fields::";
constexpr std::size_t kMostStructFields = 128;

std::string unpacking_code(std::size_t count) {
  std::string names;
  std::string types;
  std::string offsets;
  for (std::size_t i = 0; i < count; ++i) {
    const char* comma = i == 0 ? "" : ", ";
    names += fmt::format("{}field{}", comma, i);
    types += fmt::format("{}decltype(field{})", comma, i);
    offsets += fmt::format("{}KBENCH_FIELD_OFFSET(field{})", comma, i);
  }
  return fmt::format(
      "template <> struct kbench_fields::Unpack<{}> {{ template <class Whole> __device__ static "
      "constexpr auto of() {{ KBENCH_BIND_FIELDS({}); return Fields<{}>{{{{{}}}}}; }} }};\n",
      count, names, types, offsets);
}

}  // namespace

std::string field_query(const std::string& kernel, std::size_t parameter,
                        std::span<const FieldStep> path) {
  std::string text = fmt::format("{}Field<decltype(&{}), {}", kFieldNamespace, kernel, parameter);
  for (const FieldStep& step : path) {
    text += fmt::format(", {}Step<{}, {}>", kFieldNamespace, step.count, step.index);
  }
  return text + ">::value";
}

std::string field_finding_code(const std::vector<NameQuery>& constants) {
  const auto asks = [&](std::string_view part) {
    return std::ranges::any_of(constants,
                               [&](const NameQuery& one) { return contains(one.name, part); });
  };
  if (!asks(kFieldNamespace)) return "";
  std::string text(compiler_device_code("fields.h"));
  for (std::size_t count = 1; count <= kMostStructFields; ++count) {
    if (asks(fmt::format("{}Step<{},", kFieldNamespace, count))) text += unpacking_code(count);
  }
  return text;
}

}  // namespace kbench
