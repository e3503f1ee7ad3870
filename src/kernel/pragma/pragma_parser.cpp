#include "pragma_parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "kbench/core/suggestion.h"
#include "kbench/kernel/scanner.h"
#include "pragma_text.h"

namespace kbench {
namespace {

using ParsedAction = std::optional<Pragma::Action>;

// Separated by spaces or commas.
std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  for (const std::string_view part : split_outside_brackets(text, ",")) {
    for (const std::string_view word : split_outside_brackets(part, " ")) words.emplace_back(word);
  }
  return words;
}

ParsedAction read_launch(std::string_view text, const Location& where) {
  return parse_launch(text, where);
}

ParsedAction read_scratch(std::string_view text, const Location& where) {
  const std::string_view head = ascii::trim(text.substr(0, text.find('[')));
  text = ascii::trim(text.substr(head.size()));
  const auto count = take_brackets(text, '[');
  const std::size_t name_start =
      head.rend() - std::find_if_not(head.rbegin(), head.rend(), is_name_part);
  const std::string_view type = ascii::trim(head.substr(0, name_start));
  const std::string_view name = head.substr(name_start);
  if (!count || !text.empty() || type.empty() || !is_plain_name(name)) return std::nullopt;
  ScratchPragma scratch{std::string(type), std::string(name), Expression::parse(*count, where)};
  if (const auto of_tensor = parse_dtype_of(type)) scratch.type = *of_tensor;
  return scratch;
}

ParsedAction read_zero(std::string_view text, const Location& /*where*/) {
  if (!is_plain_name(text)) return std::nullopt;
  return ZeroPragma{std::string(text)};
}

ParsedAction read_copy(std::string_view text, const Location& /*where*/) {
  const std::vector<std::string> names = words_of(text);
  if (names.size() != 2 || !is_plain_name(names[0]) || !is_plain_name(names[1]))
    return std::nullopt;
  return CopyPragma{names[0], names[1]};
}

ParsedAction read_let(std::string_view text, const Location& where) {
  const std::string_view name = take_name(text);
  if (name.empty() || !text.starts_with('=')) return std::nullopt;
  return LetPragma{std::string(name), Expression::parse(ascii::trim(text.substr(1)), where)};
}

ParsedAction read_for(std::string_view text, const Location& where) {
  const std::string_view index = take_name(text);
  if (index.empty() || !text.starts_with('<') || text.starts_with("<=")) return std::nullopt;
  return ForPragma{std::string(index), Expression::parse(ascii::trim(text.substr(1)), where)};
}

ParsedAction read_end(std::string_view text, const Location& /*where*/) {
  if (!text.empty()) return std::nullopt;
  return EndPragma{};
}

ParsedAction read_option(std::string_view text, const Location& /*where*/) {
  if (text.empty()) return std::nullopt;
  const auto words = split_outside_brackets(text, " ");
  return OptionPragma{{words.begin(), words.end()}};
}

ParsedAction read_require(std::string_view text, const Location& where) {
  if (text.empty()) return std::nullopt;
  return RequirePragma{Expression::parse(text, where)};
}

ParsedAction read_tune(std::string_view text, const Location& /*where*/) {
  const std::string_view name = take_name(text);
  std::vector<std::string> values = words_of(text);
  if (name.empty() || values.empty() || text.starts_with('=')) return std::nullopt;
  return TunePragma{std::string(name), std::move(values)};
}

struct PragmaForm {
  std::string_view name;
  std::string_view operands;
  ParsedAction (*read)(std::string_view, const Location&);
};

constexpr std::array<PragmaForm, 10> kPragmaForms{{
    {"launch", "NAME<<<grid, block[, shared bytes]>>>(args) [if COND]", read_launch},
    {"scratch", "TYPE NAME[COUNT]", read_scratch},
    {"zero", "NAME", read_zero},
    {"copy", "DST SRC", read_copy},
    {"let", "NAME = EXPR", read_let},
    {"option", "NAME", read_option},
    {"require", "COND", read_require},
    {"tune", "NAME V1 V2 ...", read_tune},
    {"for", "NAME < COUNT", read_for},
    {"end", "", read_end},
}};

}  // namespace

Pragma parse_pragma(std::string_view text, const Location& where) {
  if (text.ends_with(';')) text = ascii::trim(text.substr(0, text.size() - 1));
  const std::string_view name = take_name(text);
  std::vector<std::string> known;
  for (const PragmaForm& form : kPragmaForms) {
    known.emplace_back(form.name);
    if (form.name != name) continue;
    check_brackets(text, where);
    if (ParsedAction action = form.read(text, where)) return {std::move(*action), where};
    throw InputError(where, fmt::format("expected `#pragma kbench {} {}`", name, form.operands));
  }
  std::string hint = did_you_mean(name, known);
  if (hint.empty()) hint = fmt::format("; the pragmas are {}", fmt::join(known, ", "));
  throw InputError(where, fmt::format("unknown kbench pragma '{}'{}", name, hint));
}

}  // namespace kbench
