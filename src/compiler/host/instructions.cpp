#include "instructions.h"

#include <utility>

#include "text.h"

namespace kbench::host {

std::string adapt_instructions(std::string_view assembly) {
  static constexpr std::pair<std::string_view, std::string_view> kReplacements[] = {
      {"\tmovaps\t", "\tmovups\t"},
      {"\tmovapd\t", "\tmovupd\t"},
      {"\tmovdqa\t", "\tmovdqu\t"},
      // The instrumentation's own constructor becomes plain data.
      {"\t.section\t.init_array.00099", "\t.section\t.data.rel.ro"}};
  std::string adapted;
  adapted.reserve(assembly.size());
  while (!assembly.empty()) {
    std::string_view line = take_line(assembly);
    // g++ marks inline assembly with its file's name, and does not escape a quote in that.
    if (line.starts_with("# ")) continue;
    if (line.starts_with("\tcall\t__tsan_volatile_")) {
      line = "\tcall\tkbench_volatile_access";
    } else if (line.starts_with("\tcall\t__tsan_") && !contains(line, "__tsan_atomic")) {
      continue;
    }
    for (const auto& [from, to] : kReplacements) {
      if (!line.starts_with(from)) continue;
      adapted += to;
      line.remove_prefix(from.size());
    }
    adapted.append(line).push_back('\n');
  }
  return adapted;
}

}  // namespace kbench::host
