#include "routes.h"

#include <algorithm>

#include "backend.h"
#include "includes.h"
#include "kbench/kernel/code_tokens.h"
#include "log/missing_libraries.h"
#include "text.h"

namespace kbench {
namespace {

using StandardNames = std::set<std::string, std::less<>>;

StandardNames names_in_files(Words files) {
  StandardNames names;
  for (const std::string_view file : files) {
    const ScannedText text(compiler_device_code(file));
    for (const Token& token : text.tokens()) names.emplace(token.text);
  }
  return names;
}

// Macros make expf of exp, decay_t of decay, and the integer types.
bool may_be_supplied_in_std(std::string_view name, bool has_host_half) {
  static const StandardNames portable = names_in_files({"portable.h"});
  static const StandardNames hosted =
      names_in_files({"hosted/standard.h", "libraries/containers.h"});
  if (name.ends_with("_t") && (name.starts_with("int") || name.starts_with("uint"))) return true;
  const std::size_t suffix = name.ends_with("_t") || name.ends_with("_v") ? 2 : name.ends_with('f');
  return std::ranges::any_of(Words{name, name.substr(0, name.size() - suffix)}, [&](auto stem) {
    return portable.contains(stem) || (has_host_half && hosted.contains(stem));
  });
}

bool includes_standard_header(const ScannedText& source) {
  return std::ranges::any_of(source.lines(), [&](const LogicalLine& line) {
    return line.reads_a_file() && is_standard_header(included_header(line, source));
  });
}

bool can_read_machine_headers(const CompileRequest& request) {
  return request.target.platform == Platform::amd && describe_compiler(Platform::cpu).available;
}

// A plain name that is unknown is far more likely a variable that the file forgot.
bool may_need_real_header(const Diagnostic& error, const ScannedText& source) {
  const std::string_view message = error.message;
  const std::string_view said = message.substr(0, message.find("; did you mean"));
  if (contains(said, "std::") || contains(said, "'std'") || contains(said, "operator new") ||
      contains(error.source_line, "std::")) {
    return true;
  }
  const std::string_view name = unknown_name(error);
  if (name.empty()) return false;
  if (name.starts_with("__") || name.ends_with("_t") || is_vendors_name(name)) return true;
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto opens_std = [](const Token& a, const Token& b) {
    return a.text == "namespace" && b.text == "std";
  };
  const bool is_macro =
      name.starts_with("PRI") || (contains(name, "_") && std::ranges::none_of(name, is_lower));
  const bool is_called = contains(error.source_line, std::string(name) + '(');
  return ((is_macro || is_called) && includes_standard_header(source)) ||
         std::ranges::adjacent_find(source.tokens(), opens_std) != source.tokens().end();
}

}  // namespace

Route first_route(const CompileRequest& request, const ScannedText& source) {
  if (request.target.platform != Platform::amd) return Route::supplied;
  const std::vector<Token>& tokens = source.tokens();
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (tokens[i].text != "std" || tokens[i + 1].text != "::") continue;
    if (may_be_supplied_in_std(tokens[i + 2].text, request.has_host_half)) continue;
    const bool is_real = includes_standard_header(source) && can_read_machine_headers(request);
    return is_real ? Route::machine : Route::supplied;
  }
  return Route::supplied;
}

std::optional<Route> next_route(Route failed, const Headers& headers, const CompileRequest& request,
                                const ScannedText& source, const std::vector<Diagnostic>& errors) {
  if (failed == Route::hips_groups || !can_read_machine_headers(request)) return std::nullopt;
  const Diagnostic& first = errors.at(0);
  if (lacks_part_of_library(first, headers, request.target)) {
    const bool is_about_cub =
        contains(first.message, "cub") || contains(first.source_line, "cub::");
    if (contains(headers.partial, "groups") && !is_about_cub) return Route::hips_groups;
    const bool has_hipcub =
        !headers.machine && find_machine_headers(request).has_library_header("hipcub/hipcub.hpp");
    return has_hipcub ? std::optional(Route::machine) : std::nullopt;
  }
  const bool may_help = std::ranges::any_of(errors, [&](const Diagnostic& error) {
    return error.severity == "error" && may_need_real_header(error, source);
  });
  return !headers.machine && may_help ? std::optional(Route::machine) : std::nullopt;
}

void check_for_grid_barrier(const CodeObject& code, const ScannedText& source) {
  // The compiler drops this hidden argument of a kernel that does not use it.
  if (!contains(code.binary, "hidden_multigrid_sync_arg")) return;
  for (const Token& token : source.tokens()) {
    if (!is_among(token.text, {"this_grid", "this_multi_grid"})) continue;
    throw MissingFeature(source.where(token),
                         "a barrier for the whole grid needs a cooperative launch, which kbench "
                         "does not make: end the kernel there, and launch another");
  }
}

}  // namespace kbench
