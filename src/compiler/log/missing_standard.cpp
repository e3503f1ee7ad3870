#include "missing_standard.h"

#include <fmt/format.h>

#include <algorithm>

#include "includes.h"
#include "kbench/compiler/tool.h"
#include "kbench/core/ascii.h"
#include "kbench/kernel/code_tokens.h"
#include "missing_libraries.h"
#include "text.h"

namespace kbench {
namespace {

// Device code that uses one of these is wrong with any headers.
constexpr std::string_view kOnlyOnHost =
    " cout cerr clog cin endl string to_string vector map set unordered_map unordered_set list "
    "deque"
    " rand srand exit system getenv fopen ifstream ofstream runtime_error thread mutex ";

// NVRTC does not say which, in `std::numbers::pi`.
std::string_view inner_namespace(const Diagnostic& error) {
  const std::size_t at = error.source_line.find("std::");
  if (!contains(error.message, "followed by \"::\"") || at == std::string::npos) return {};
  const std::string_view rest = std::string_view(error.source_line).substr(at + 5);
  return rest.substr(0, rest.find("::"));
}

// A name such as `count` or `gamma` is far more likely a variable that the file forgot.
bool is_used_as_standard(std::string_view name, const Diagnostic& error,
                         const ScannedText& source) {
  const auto line_has = [&](std::string_view before, std::string_view after) {
    return contains(error.source_line, fmt::format("{}{}{}", before, name, after));
  };
  const std::string_view message = error.message;
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  const bool is_macro =
      name.starts_with("PRI") || (contains(name, "_") && std::ranges::none_of(name, is_lower));
  if (is_macro || name.ends_with("_t") || line_has("std::", "") ||
      contains(message.substr(0, message.find("; did you mean")), "std::")) {
    return true;
  }
  const auto opens_std = [](const Token& a, const Token& b) {
    return a.text == "namespace" && b.text == "std";
  };
  return (line_has("", "<") || line_has("", "(")) &&
         std::ranges::adjacent_find(source.tokens(), opens_std) != source.tokens().end();
}

// The first of `headers` that has the name, by the machine's own C++ library.
std::optional<std::string> header_with(std::string_view name,
                                       const std::vector<std::string>& headers) {
  constexpr std::string_view kMark = "kbench_next_header";
  if (!describe_compiler(Platform::cpu).available) return headers.front();
  std::string includes;
  for (const std::string& header : headers) {
    includes +=
        fmt::format("#if __has_include(<{0}>)\n#include <{0}>\n#endif\n{1}\n", header, kMark);
  }
  const std::string text =
      host::run_tool({host::find_compiler(), "-std=gnu++20", "-E", "-P", "-dD", "-xc++", "-"},
                     includes)
          .output;
  const ScannedText scanned(text, ScannedText::Form::preprocessed);
  std::size_t index = 0;
  for (const Token& token : scanned.tokens()) {
    if (token.text == kMark) ++index;
    if (token.text == name && index < headers.size()) return headers[index];
  }
  return std::nullopt;
}

}  // namespace

void check_for_missing_standard_name(const Draft& draft) {
  const Diagnostic& error = *draft.errors.at(0).first;
  std::string_view name = inner_namespace(error);
  if (name.empty()) name = unknown_name(error);
  if (!ascii::is_identifier(name) || !is_used_as_standard(name, error, draft.source)) return;
  if (is_listed(name, kOnlyOnHost) && !draft.is_in_host_function(error.where)) return;

  std::vector<std::string> headers;
  for (const LogicalLine& line : draft.source.lines()) {
    if (!line.reads_a_file()) continue;
    std::string header = included_header(line, draft.source);
    if (is_standard_header(header) && std::ranges::count(headers, header) == 0) {
      headers.push_back(std::move(header));
    }
  }
  // HIP's own header brings in as much.
  headers.insert(headers.end(), {"cstdint", "type_traits", "utility", "cmath"});
  if (const std::optional<std::string> header = header_with(name, headers)) {
    throw MissingFeature(
        error.where,
        fmt::format("the header <{}> is missing for {}, and kbench's own headers lack its '{}': {}",
                    *header, draft.request.target.arch, name, error.message));
  }
}

}  // namespace kbench
