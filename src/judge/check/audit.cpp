#include "kbench/judge/audit.h"

#include <fmt/format.h>

namespace kbench {
namespace {

std::string_view describe(Audit::Shortcut shortcut) {
  if (shortcut == Audit::Shortcut::zeros) return "zeros pass";
  if (shortcut == Audit::Shortcut::constant) return "a constant passes";
  if (shortcut == Audit::Shortcut::no_update) return "leaving it as it was passes";
  return "the answer to other inputs passes, or nearly,";
}

}  // namespace

void Audit::note_shortcut(const Case& which, const CaseTensor& output, Shortcut shortcut,
                          bool passes) {
  ShortcutEvidence& evidence = shortcuts_[{output.name, shortcut}];
  evidence.output = output.declared;
  evidence.fails_somewhere = evidence.fails_somewhere || !passes;
  if (passes && which.kind == CaseKind::listed && which.scored) evidence.scored_case = which.name;
}

void Audit::note_input(const CaseTensor& input, bool moves_output) {
  inputs_[input.name] = {input.declared, moves_output || has_moved_output(input)};
}

bool Audit::has_moved_output(const CaseTensor& input) const {
  const auto found = inputs_.find(input.name);
  return found != inputs_.end() && found->second.moves_output;
}

std::optional<std::string> Audit::weakness() const {
  for (const auto& [key, evidence] : shortcuts_) {
    if (evidence.fails_somewhere && evidence.scored_case.empty()) continue;
    return fmt::format(
        "{}: {} for {} in {}: the output is constant or nearly so, or the tolerance is too wide",
        to_string(evidence.output), describe(key.second), key.first,
        evidence.fails_somewhere ? "the scored case " + evidence.scored_case : "every case");
  }
  return std::nullopt;
}

std::vector<std::string> Audit::warnings() const {
  std::vector<std::string> lines;
  for (const auto& [name, evidence] : inputs_) {
    if (evidence.moves_output) continue;
    lines.push_back(fmt::format(
        "{}: input {} does not move the output by more than the tolerance, so a kernel may ignore "
        "it; if that is meant, give it `no_effect: true`",
        to_string(evidence.input), name));
  }
  return lines;
}

}  // namespace kbench
