#include "macros.h"

namespace kbench::split {
namespace {

// Each finds the macros that use one which is defined after them.
constexpr int kMacroRounds = 3;

Macro read_macro(const LogicalLine& line) {
  const bool takes_arguments = line.word(3) == "(" && !line.tokens[3].space_before;
  std::vector<std::string_view> parameters;
  std::size_t at = 3;
  if (takes_arguments) {
    for (; at < line.tokens.size() && line.word(at) != ")"; ++at) {
      if (line.tokens[at].is_name()) parameters.push_back(line.word(at));
    }
    parameters.emplace_back("__VA_ARGS__");
    ++at;
  }
  std::vector<const Token*> body;
  for (; at < line.tokens.size(); ++at) body.push_back(&line.tokens[at]);
  return {line.word(2), takes_arguments, std::move(parameters), CodeTokens(std::move(body))};
}

}  // namespace

Macros::Macros(const ScannedText& source) {
  for (const LogicalLine& line : source.lines()) {
    if (line.directive() != "define" || line.tokens.size() < 3) continue;
    known_[line.word(2)].definitions.push_back(&all_.emplace_back(read_macro(line)));
  }
  for (int round = 0; round < kMacroRounds; ++round) {
    for (const Macro& macro : all_) {
      Known& known = known_[macro.name];
      const CodeTokens& body = macro.body;
      known.is_whole |= is_whole(body.text(0)) || body.find(0, {";", "{", "}"}) < body.size();
      for (std::size_t i = 0; i < body.size(); i = body.group_end(i) + 1) {
        known.specifiers |= specifiers(body.text(i));
      }
    }
  }
}

const std::vector<const Macro*>& Macros::definitions(std::string_view name) const {
  static const std::vector<const Macro*> none;
  const auto found = known_.find(name);
  return found == known_.end() ? none : found->second.definitions;
}

unsigned Macros::specifiers(std::string_view word) const {
  static const std::map<std::string_view, unsigned> keywords{{"__global__", kGlobal},
                                                             {"__device__", kDevice},
                                                             {"__constant__", kDevice},
                                                             {"__host__", kHost},
                                                             {"__shared__", kShared},
                                                             {"__managed__", kManaged},
                                                             {"constexpr", kConstexpr},
                                                             {"consteval", kConstexpr},
                                                             {"const", kConst},
                                                             {"\"C\"", kCLinkage},
                                                             {"C10_DEVICE", kDevice},
                                                             {"C10_HOST", kHost},
                                                             {"C10_HOST_DEVICE", kHost | kDevice}};
  if (const auto found = keywords.find(word); found != keywords.end()) return found->second;
  const auto found = known_.find(word);
  return found == known_.end() ? 0 : found->second.specifiers;
}

bool Macros::is_whole(std::string_view name) const {
  const auto found = known_.find(name);
  return found != known_.end() && found->second.is_whole;
}

}  // namespace kbench::split
