#include "constant_warp_size.h"

#include "diagnostics.h"
#include "kbench/kernel/code_tokens.h"

namespace kbench {

std::optional<Diagnostic> warn_of_constant_warp_size(const ScannedText& source,
                                                     const Target& target) {
  if (target.platform == Platform::nvidia || !source.mentions("warpSize")) return std::nullopt;
  for (const LogicalLine& line : source.lines()) {
    if (line.directive() == "define" && line.word(2) == "warpSize") return std::nullopt;
  }
  const CodeTokens code(source);
  std::size_t constant_until = 0;
  for (std::size_t i = 1; i < code.size(); ++i) {
    const std::string_view before = code.text(i - 1);
    if (i >= constant_until && is_among(before, {"static_assert", "__launch_bounds__"})) {
      constant_until = code.group_end(i);
    } else if (i >= constant_until && is_among(before, {"constexpr", "__shared__"})) {
      constant_until = code.text(i) == "(" ? code.group_end(i) : code.find(i, {";", "{"});
    }
    if (code.text(i) != "warpSize") continue;
    if (is_among(before, {"int", "unsigned", "auto"})) break;  // The file has its own.
    if (i >= constant_until || is_among(before, {".", "::"})) continue;
    const Location where = source.where(code.token(i));
    return Diagnostic{where, "warning",
                      "warpSize is a constant in kbench, but not in HIP 7 and later, where hipcc "
                      "refuses this; KBENCH_WAVE_SIZE has the same value",
                      quoted_line(source, where)};
  }
  return std::nullopt;
}

}  // namespace kbench
