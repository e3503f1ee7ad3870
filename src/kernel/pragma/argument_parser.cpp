#include <fmt/format.h>

#include "kbench/core/limits.h"
#include "kbench/kernel/scanner.h"
#include "pragma_parser.h"
#include "pragma_text.h"

namespace kbench {
namespace {

// The T of `const T* __restrict__`; unset if the text is no pointer type.
std::optional<std::string> pointee_of(std::string_view type) {
  const std::size_t star = type.rfind('*');
  if (star == std::string_view::npos) return std::nullopt;
  const auto is_qualifier = [](std::string_view word) {
    return word == "const" || word == "volatile" || word == "__restrict__" || word == "__restrict";
  };
  for (const std::string_view word :
       split_outside_brackets(ascii::trim(type.substr(star + 1)), " ")) {
    if (!is_qualifier(word)) return std::nullopt;
  }
  std::vector<std::string_view> words =
      split_outside_brackets(ascii::trim(type.substr(0, star)), " ");
  std::erase_if(words, is_qualifier);
  return fmt::format("{}", fmt::join(words, " "));
}

// sum  = term [+|- EXPR]
// term = NAME | &NAME[EXPR] | (sum) | (T*)term | reinterpret_cast<T*>(sum)
class PointerParser {
 public:
  explicit PointerParser(const Location& where) : where_(where) {}

  std::optional<PointerArgument> parse(std::string_view text) {
    if (!read_sum(text)) return std::nullopt;
    return pointer_;
  }

 private:
  bool read_sum(std::string_view text) {
    if (!read_term(text)) return false;
    if (text.empty()) return true;
    if (text[0] != '+' && text[0] != '-') return false;
    add_offset(text[0] == '+' ? ascii::trim(text.substr(1)) : text);
    return true;
  }

  bool read_term(std::string_view& text) {
    if (++terms_ > limits::kExpressionDepth) return false;
    if (const auto inside = take_brackets(text, '(')) {
      const auto pointee = pointee_of(*inside);
      return pointee ? read_term(text) && cast_to(*pointee) : read_sum(*inside);
    }
    const bool takes_address = text.starts_with('&');
    if (takes_address) text = ascii::trim(text.substr(1));
    const std::string_view name = take_name(text);
    if (name == "reinterpret_cast" || name == "static_cast" || name == "const_cast") {
      return read_named_cast(text);
    }
    if (name != "nullptr" && name != "NULL") pointer_.buffer = name;
    if (takes_address) {
      const auto index = take_brackets(text, '[');
      if (!index) return false;
      add_offset(*index);
    }
    return !name.empty();
  }

  bool read_named_cast(std::string_view& text) {
    const std::size_t star = text.find('*');
    const std::size_t close = text.find('>', star);
    if (!text.starts_with('<') || close == std::string_view::npos) return false;
    const auto pointee = pointee_of(text.substr(1, close - 1));
    text = ascii::trim(text.substr(close + 1));
    const auto operand = take_brackets(text, '(');
    return pointee && operand && read_sum(*operand) && cast_to(*pointee);
  }

  bool cast_to(const std::string& pointee) {
    pointee_ = pointee;
    pointer_.is_cast = true;
    return true;
  }

  void add_offset(std::string_view elements) {
    if (pointer_.buffer.empty()) throw InputError(where_, "a null pointer takes no offset");
    if (pointee_ == "void") throw InputError(where_, "a void* takes no offset; cast it to char*");
    PointerOffset offset{Expression::parse(elements, where_), std::nullopt};
    if (pointer_.is_cast) {
      offset.element_bytes = Expression::parse("sizeof(" + pointee_ + ")", where_);
    }
    pointer_.offsets.push_back(std::move(offset));
  }

  const Location& where_;
  PointerArgument pointer_;
  std::string pointee_;
  int terms_ = 0;
};

// What is inside `{...}`, `Type{...}`, `make_float2(...)` or `dim3(...)`. The type is for the
// reader, since the parameter's decides.
std::optional<std::vector<std::string_view>> field_texts(std::string_view text) {
  std::size_t open = find_outside_brackets(text, "{");
  const bool is_call = open == std::string_view::npos;
  if (is_call) open = std::min(text.find('('), text.size());
  const std::string_view type = ascii::trim(text.substr(0, open));
  const bool is_type =
      is_call ? type == "dim3" || (is_plain_name(type) && type.starts_with("make_") &&
                                   type.find_last_of("1234") == type.size() - 1)
              : type.empty() || is_qualified_name(ascii::trim(type.substr(0, type.find('<'))));
  text.remove_prefix(open);
  const auto inside = take_brackets(text, is_call ? '(' : '{');
  if (!is_type || !inside || !text.empty()) return std::nullopt;
  std::vector<std::string_view> fields = split_outside_brackets(*inside, ",");
  if (!is_call && fields.size() > 1 && fields.back().empty()) fields.pop_back();
  if (type == "dim3" && fields.size() < 3) fields.resize(3, "1");
  return fields;
}

}  // namespace

LaunchArgument parse_launch_argument(std::string_view text, const Location& where) {
  if (text.empty()) throw InputError(where, "the launch has an empty argument");
  if (const auto fields = field_texts(text)) {
    LaunchArgument whole{.text = std::string(text), .is_braced = true};
    for (const std::string_view field : *fields) {
      if (field.starts_with('.') && field.size() > 1 && is_name_start(field[1])) {
        throw InputError(where,
                         fmt::format("'{}' names a field: give only the values, in order", field));
      }
      whole.fields.push_back(parse_launch_argument(field, where));
    }
    return whole;
  }
  LaunchArgument argument{std::string(text), PointerParser(where).parse(text), std::nullopt};
  const auto& pointer = argument.pointer;
  const bool surely_pointer = pointer && (pointer->is_cast || pointer->buffer.empty() ||
                                          text.find('[') != std::string_view::npos);
  if (!surely_pointer) argument.number = Expression::parse(text, where);
  return argument;
}

}  // namespace kbench
