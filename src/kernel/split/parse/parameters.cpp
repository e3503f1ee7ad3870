#include "parameters.h"

#include <utility>

namespace kbench::split {
namespace {

using Range = std::pair<std::size_t, std::size_t>;

// No kernel takes more, and macros that use each other could spell any number.
constexpr int kMostParametersFromMacros = 4096;
constexpr int kMostParameterMacroDepth = 8;

bool is_qualifier(std::string_view word) {
  return is_among(word, {"const", "volatile", "struct", "class", "enum", "typename", "__restrict__",
                         "__restrict", "__grid_constant__"});
}

bool is_type_keyword(std::string_view word) {
  return is_among(word, {"void", "bool", "char", "short", "int", "long", "float", "double",
                         "signed", "unsigned", "auto"});
}

// Without default values.
std::vector<Range> split_at_commas(const CodeTokens& code, std::size_t i, std::size_t end) {
  std::vector<Range> ranges;
  for (; i < end; ++i) {
    Range range{i, kNoToken};
    for (; i < end && code.text(i) != ","; i = item_end(code, i) + 1) {
      if (code.text(i) == "=") range.second = std::min(range.second, i);
    }
    range.second = std::min({range.second, i, end});
    ranges.push_back(range);
  }
  return ranges;
}

class ParameterReader {
 public:
  explicit ParameterReader(const Macros& macros) : macros_(macros) {}

  std::vector<NamedParameter> read(const CodeTokens& code, std::size_t first, std::size_t end,
                                   int depth = 0) {
    std::vector<NamedParameter> parameters;
    for (const Range& range : split_at_commas(code, first, end)) {
      if (range.first == range.second || code.joined(range.first, range.second) == "void") continue;
      if (depth > 0 && --budget_ < 0) return {NamedParameter{}};
      std::vector<NamedParameter> some = from_macro(code, range, depth);
      if (some.empty()) some.push_back(read_one(code, range));
      parameters.insert(parameters.end(), some.begin(), some.end());
    }
    return parameters;
  }

  // Those in part of a macro's body, where it is used at `use`.
  std::vector<NamedParameter> substituted(const Macro& macro, Range part, const CodeTokens& code,
                                          std::size_t use, int depth) {
    std::vector<NamedParameter> parameters = read(macro.body, part.first, part.second, depth + 1);
    const std::vector<Range> arguments = split_at_commas(code, use + 2, code.group_end(use + 1));
    for (NamedParameter& parameter : parameters) {
      parameter.name_goes_after = nullptr;
      const auto found = std::ranges::find(macro.parameters, parameter.name);
      if (found == macro.parameters.end()) continue;
      const std::size_t index = found - macro.parameters.begin();
      parameter.name = index < arguments.size()
                           ? code.joined(arguments[index].first, arguments[index].second)
                           : "";
    }
    return parameters;
  }

 private:
  std::vector<NamedParameter> from_macro(const CodeTokens& code, Range range, int depth) {
    const std::vector<const Macro*>& definitions = macros_.definitions(code.text(range.first));
    if (definitions.empty() || depth == kMostParameterMacroDepth) return {};
    const Macro& macro = *definitions[0];
    if ((macro.takes_arguments ? code.group_end(range.first + 1) : range.first) + 1 !=
        range.second) {
      return {};
    }
    std::vector<NamedParameter> parameters =
        substituted(macro, {0, macro.body.size()}, code, range.first, depth);
    const bool is_a_type = parameters.size() == 1 && parameters[0].name.empty();
    if (is_a_type) parameters.clear();
    return parameters;
  }

  [[nodiscard]] NamedParameter read_one(const CodeTokens& code, Range range) const {
    auto [i, end] = range;
    bool has_type = false;
    NamedParameter parameter;
    for (; i < end; i = item_end(code, i) + 1) {
      const std::string_view word = code.text(i);
      if (is_attribute(word) && code.text(i + 1) == "(") {
        has_type |= word == "decltype";
        ++i;
      } else if (word == "(" && is_among(code.text(i + 1), {"*", "&"})) {
        end = std::min(end, code.group_end(i));
        parameter.name.clear();
        ++i;
      } else if (word == "[" && has_type) {
        break;
      } else if (word == "##" && !parameter.name.empty() && i + 1 < end) {
        parameter.name.append("##").append(code.text(++i));
      } else if (code.token(i).is_name() && !is_qualifier(word)) {
        const bool is_name = has_type && !is_type_keyword(word) && code.text(i - 1) != "::" &&
                             (!macros_.has(word) || macros_.definitions(word)[0]->takes_arguments);
        parameter.name = is_name ? word : "";
        has_type = true;
      } else if (word != "[" && word != "(") {
        parameter.name.clear();
      }
      parameter.is_pack |= word == ".";
      parameter.name_goes_after = &code.token(std::min(item_end(code, i), end - 1));
    }
    if (code.text(range.first) == "__VA_ARGS__") return {};
    return parameter;
  }

  const Macros& macros_;
  int budget_ = kMostParametersFromMacros;
};

}  // namespace

std::vector<NamedParameter> read_parameters(const CodeTokens& code, std::size_t open,
                                            const Macros& macros) {
  return ParameterReader(macros).read(code, open + 1, code.group_end(open));
}

std::vector<NamedParameter> read_parameters(const Declaration& function, const Macros& macros) {
  const CodeTokens& code = *function.code;
  const std::vector<const Macro*>& heads = macros.definitions(code.text(function.name));
  if (heads.empty() || !heads[0]->takes_arguments) {
    return read_parameters(code, function.parameters, macros);
  }
  const CodeTokens& body = heads[0]->body;
  const Declaration head = read_declaration(body, 0, body.size(), macros);
  if (!head.is_function()) return {NamedParameter{}};
  return ParameterReader(macros).substituted(
      *heads[0], {head.parameters + 1, body.group_end(head.parameters)}, code, function.name, 0);
}

}  // namespace kbench::split
