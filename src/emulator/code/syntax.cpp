#include "syntax.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <map>
#include <numbers>

#include "kbench/core/ascii.h"

namespace kbench::emulator {
namespace reading {

using Kind = Operand::Kind;

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool take_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

bool unwrap(std::string_view& text, std::string_view open, std::string_view close) {
  std::string_view inner = text;
  if (!take_prefix(inner, open) || !take_suffix(inner, close)) return false;
  text = inner;
  return true;
}

// Up to a space or comma that is outside brackets.
std::string_view take_word(std::string_view& text) {
  constexpr std::string_view kSeparators = " \t,";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kSeparators)));
  std::size_t end = 0;
  for (int depth = 0; end < text.size(); ++end) {
    const char c = text[end];
    if (depth <= 0 && kSeparators.find(c) != std::string_view::npos) break;
    depth += (c == '(' || c == '[') - (c == ')' || c == ']');
  }
  const std::string_view word = text.substr(0, end);
  text.remove_prefix(end);
  return word;
}

std::int64_t integer(std::string_view text) {
  const bool is_negative = take_prefix(text, "-");
  const int base = take_prefix(text, "0x") ? 16 : 10;
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
  if (error != std::errc() || end != text.end()) throw Unsupported();
  return static_cast<std::int64_t>(is_negative ? -value : value);
}

Operand constant(std::string_view text) {
  if (text.find('.') == std::string_view::npos) {
    return {.kind = text.starts_with("0x") ? Kind::literal : Kind::integer,
            .value = static_cast<std::uint64_t>(integer(text))};
  }
  double value = 0;
  if (std::from_chars(text.begin(), text.end(), value).ptr != text.end()) throw Unsupported();
  // The hardware's 1 / (2 pi) is one below the nearest double.
  const bool is_turn = text.starts_with("0.1591");
  return {.kind = Kind::real,
          .value = is_turn ? std::bit_cast<std::uint64_t>(std::numbers::inv_pi / 2) - 1
                           : std::bit_cast<std::uint64_t>(value)};
}

std::optional<Operand> named(std::string_view name) {
  const auto address = [](std::uint64_t value) {
    return Operand{.kind = Kind::integer, .value = value};
  };
  static const std::map<std::string_view, Operand> operands{
      {"off", {}},
      {"null", {}},
      {"vcc", Operand::scalar(kVcc, 2)},
      {"vcc_lo", Operand::scalar(kVcc)},
      {"vcc_hi", Operand::scalar(kVcc + 1)},
      {"exec", Operand::scalar(kExec, 2)},
      {"exec_lo", Operand::scalar(kExec)},
      {"exec_hi", Operand::scalar(kExec + 1)},
      {"m0", Operand::scalar(kM0)},
      {"flat_scratch", Operand::scalar(kFlatScratch, 2)},
      {"flat_scratch_lo", Operand::scalar(kFlatScratch)},
      {"flat_scratch_hi", Operand::scalar(kFlatScratch + 1)},
      {"src_scc", {.kind = Kind::scc}},
      {"src_vccz", {.kind = Kind::vccz}},
      {"src_execz", {.kind = Kind::execz}},
      {"src_shared_base", address(kLdsAperture)},
      {"src_shared_limit", address(kLdsAperture + UINT32_MAX)},
      {"src_private_base", address(kScratchAperture)},
      {"src_private_limit", address(kScratchAperture + UINT32_MAX)}};
  const auto found = operands.find(name);
  return found == operands.end() ? std::nullopt : std::optional(found->second);
}

// "v7", "v7.h" or "s[4:7]".
std::optional<Operand> registers(std::string_view text) {
  struct File {
    std::string_view prefix;
    Kind kind;
    int first;
    int count;
  };
  constexpr File kFiles[] = {{"v", Kind::vector, 0, kFirstAgpr},
                             {"a", Kind::vector, kFirstAgpr, kSpareVgpr - kFirstAgpr},
                             {"s", Kind::scalar, 0, kVcc},
                             {"ttmp", Kind::scalar, kTtmp, kM0 - kTtmp}};
  for (const File& file : kFiles) {
    std::string_view range = text;
    if (!take_prefix(range, file.prefix) || range.empty()) continue;
    if (range[0] != '[' && !ascii::is_digit(range[0])) continue;
    const bool is_high = !take_suffix(range, ".l") && take_suffix(range, ".h");
    unwrap(range, "[", "]");
    const std::size_t colon = range.find(':');
    const std::int64_t first = integer(range.substr(0, colon));
    const std::int64_t last = integer(range.substr(colon + 1));
    if (first < 0 || last < first || last >= file.count || last - first >= kWidestOperand) {
      throw Unsupported();
    }
    return Operand{.kind = file.kind,
                   .part = is_high ? Operand::Part::word1 : Operand::Part::whole,
                   .count = static_cast<std::uint8_t>(last - first + 1),
                   .index = static_cast<std::uint16_t>(file.first + first)};
  }
  return std::nullopt;
}

bool is_number(std::string_view text) {
  take_prefix(text, "-");
  return !text.empty() && ascii::is_digit(text[0]);
}

// Unset if the word is a modifier.
std::optional<Operand> operand(std::string_view text) {
  const bool sext = unwrap(text, "sext(", ")");
  const bool neg = unwrap(text, "neg(", ")") || (!is_number(text) && take_prefix(text, "-"));
  const bool abs = unwrap(text, "|", "|") || unwrap(text, "abs(", ")");
  unwrap(text, "lit(", ")");
  std::optional<Operand> read = is_number(text) ? constant(text) : registers(text);
  if (!read) read = named(text);
  if (!read) return std::nullopt;
  read->sext = sext;
  read->neg = neg;
  read->abs = abs;
  return read;
}

}  // namespace reading

Syntax::Syntax(std::string_view text) : mnemonic(reading::take_word(text)) {
  for (const std::string_view suffix : {"_dpp", "_sdwa", "_e32", "_e64"}) {
    reading::take_suffix(mnemonic, suffix);
  }
  for (std::string_view word; !(word = reading::take_word(text)).empty();) {
    if (const std::optional<Operand> operand = reading::operand(word)) {
      operands.push_back(*operand);
      continue;
    }
    const std::string_view name = word.substr(0, word.find_first_of(":("));
    word.remove_prefix(name.size());
    if (!reading::take_prefix(word, ":")) reading::unwrap(word, "(", ")");
    modifiers_.push_back({name, word});
  }
}

std::optional<std::string_view> Syntax::word(std::string_view name) {
  const auto found = std::ranges::find(modifiers_, name, &Modifier::name);
  if (found == modifiers_.end()) return std::nullopt;
  const std::string_view value = found->value;
  modifiers_.erase(found);
  return value;
}

bool Syntax::flag(std::string_view name) { return word(name).has_value(); }

std::optional<std::int64_t> Syntax::number(std::string_view name) {
  const std::optional<std::string_view> value = word(name);
  return value ? std::optional(reading::integer(*value)) : std::nullopt;
}

std::vector<int> Syntax::list(std::string_view name) {
  std::string_view rest = word(name).value_or("[]");
  if (!reading::unwrap(rest, "[", "]")) throw Unsupported();
  std::vector<int> values;
  for (std::string_view item; !(item = reading::take_word(rest)).empty();) {
    values.push_back(static_cast<int>(reading::integer(item)));
  }
  return values;
}

std::optional<unsigned> Syntax::bits(std::string_view name) {
  const std::vector<int> values = list(name);
  if (values.empty()) return std::nullopt;
  unsigned packed = 0;
  for (auto value = values.rbegin(); value != values.rend(); ++value) {
    packed = packed << 1 | (*value != 0 ? 1 : 0);
  }
  return packed;
}

}  // namespace kbench::emulator
