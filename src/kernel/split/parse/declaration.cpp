#include "declaration.h"

#include "kbench/core/ascii.h"

namespace kbench::split {
namespace {

using Kind = Declaration::Kind;

// Keeps the time in proportion to the text where a `<` is never closed.
constexpr int kMostTemplateDepth = 16;

bool is_class_key(std::string_view word) { return is_among(word, {"struct", "class", "union"}); }

bool is_name_at(const CodeTokens& code, std::size_t i) {
  return i < code.size() && code.token(i).is_name();
}

bool touches_next(const CodeTokens& code, std::size_t i, std::string_view next) {
  return code.text(i + 1) == next && !code.token(i + 1).space_before;
}

// People put spaces on both sides of a comparison, and not of a template's bracket.
bool opens_angle(const CodeTokens& code, std::size_t i) {
  if (code.text(i) != "<" || !is_name_at(code, i - 1) || i + 1 >= code.size()) return false;
  if (code.text(i - 1) == "template") return true;
  return code.text(i - 1) != "operator" && !is_among(code.text(i + 1), {"<", "="}) &&
         !(code.token(i).space_before && code.token(i + 1).space_before);
}

class DeclarationReader {
 public:
  DeclarationReader(const CodeTokens& code, std::size_t first, std::size_t limit,
                    const Macros& macros)
      : code_(code), limit_(limit), macros_(macros), result_{&code, first} {}

  Declaration run() {
    std::size_t i = result_.first;
    for (; text(i) == "template" && text(i + 1) == "<"; i = item_end(code_, i) + 1) {
      result_.is_specialization = text(i + 2) == ">";
    }
    const std::size_t start = i;
    if (is_among(text(i), {"static_assert", "using", "namespace"})) {
      result_.kind = text(i) == "static_assert"   ? Kind::assertion
                     : text(i + 1) == "namespace" ? Kind::using_namespace
                                                  : Kind::alias;
      end_at_semicolon(i);
    } else {
      read_head(i);
    }
    if (!result_.is_function() && result_.kind != Kind::using_namespace) collect_names(start);
    result_.end = std::max(std::min(result_.end, limit_), result_.first + 1);
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::string_view text(std::size_t i) const {
    return i < limit_ ? code_.text(i) : "";
  }

  void end_at_semicolon(std::size_t i) {
    while (i < limit_ && text(i) != ";") i = code_.group_end(i) + 1;
    result_.end = i + 1;
  }

  // Reads up to a function's parameters, or to the end of anything else.
  void read_head(std::size_t i) {
    bool is_typedef = false;
    std::string_view key;
    for (std::size_t last = kNoToken; i < limit_; last = i, i = item_end(code_, i) + 1) {
      const std::string_view word = text(i);
      if (is_among(word, {";", "=", "}"})) break;
      result_.specifiers |= macros_.specifiers(word);
      if (word == "*") result_.specifiers &= ~kConst;
      if (word == "typedef") is_typedef = true;
      if (key.empty() && (is_class_key(word) || word == "enum")) key = word;
      if (word == "operator") return read_function(i, operator_parameters(i));
      if (word == "(" && !is_typedef && holds_parameters(last, i)) return read_function(last, i);
      if (word == "{" && is_class_key(key) && result_.body == kNoToken) result_.body = i;
      if (word == "{" && key == "enum") collect_enumerators(i);
    }
    if (!key.empty() && !result_.has(kDevice | kShared | kManaged)) result_.kind = Kind::type;
    if (is_typedef) result_.kind = Kind::alias;
    end_at_semicolon(i);
  }

  [[nodiscard]] std::size_t operator_parameters(std::size_t keyword) const {
    std::size_t i = keyword + (text(keyword + 1) == "(" ? 3 : 1);
    while (i < limit_ && text(i) != "(" && text(i) != ";") ++i;
    return i;
  }

  [[nodiscard]] bool holds_parameters(std::size_t name, std::size_t open) const {
    const bool follows_macro = text(name) == "(" && macros_.has(text(name - 1));
    if (!follows_macro && (!is_name_at(code_, name) || is_attribute(text(name)))) return false;
    const std::string_view inside = text(open + 1);
    if (inside.empty() || ascii::is_digit(inside[0]) || is_among(inside, {"*", "&", "-"})) {
      return false;
    }
    std::size_t next = code_.group_end(open) + 1;
    if (macros_.has(text(next)) && is_among(text(next + 1), {"{", ";"})) ++next;
    return is_among(text(next), {"{", ";", ":", "=", "-", "&", "", "const", "volatile", "noexcept",
                                 "override", "final", "try", "requires", "throw"}) ||
           (is_attribute(text(next)) && is_among(text(code_.group_end(next + 1) + 1), {"{", ";"}));
  }

  void read_function(std::size_t name, std::size_t open) {
    result_.kind = Kind::function;
    result_.name = name;
    result_.parameters = open;
    if (is_name_at(code_, name) && text(name) != "operator") add_name(name);
    std::size_t i = text(open) == "(" ? code_.group_end(open) + 1 : open;
    for (; i < limit_ && !is_among(text(i), {";", "=", "}"}); i = item_end(code_, i) + 1) {
      if (result_.head_end == kNoToken && is_among(text(i), {":", "{"})) result_.head_end = i;
      // Braces after a name in a constructor's list hold that member's value.
      const bool is_value =
          result_.head_end < i && (is_name_at(code_, i - 1) || text(i - 1) == ">");
      if (text(i) != "{" || is_value) continue;
      result_.end = code_.group_end(i) + 1;
      if (result_.end <= limit_) result_.body = i;
      while (text(result_.end) == "catch") {
        result_.end = code_.group_end(code_.group_end(result_.end + 1) + 1) + 1;
      }
      return;
    }
    result_.is_defaulted = text(i) == "=" && is_among(text(i + 1), {"default", "delete"});
    end_at_semicolon(i);
  }

  void add_name(std::size_t i) {
    if (macros_.has(text(i)) || text(i - 1) == "##" || text(i + 1) == "##") return;
    result_.names.push_back(text(i));
  }

  void collect_enumerators(std::size_t open) {
    const std::size_t close = std::min(code_.group_end(open), limit_);
    for (std::size_t i = open + 1; i < close; i = code_.group_end(i) + 1) {
      if (is_name_at(code_, i) && is_among(text(i - 1), {"{", ","})) add_name(i);
    }
  }

  // A name too many only keeps a declaration that could have gone.
  void collect_names(std::size_t i) {
    std::string_view resumes_at;
    for (; i < std::min(result_.end, limit_); i = item_end(code_, i) + 1) {
      const std::string_view word = text(i);
      if (word == resumes_at) resumes_at = "";
      if (!resumes_at.empty()) continue;
      if (word == "=" || word == ":") resumes_at = word == "=" ? "," : "{";
      if (word == "(" && is_among(text(i + 1), {"*", "&"})) {
        if (is_name_at(code_, code_.group_end(i) - 1)) add_name(code_.group_end(i) - 1);
      }
      if (!is_name_at(code_, i) || is_attribute(word) || is_class_key(word) ||
          is_among(word, {"enum", "final", "void", "float", "int"})) {
        continue;
      }
      const std::string_view next = text(item_end(code_, i) + 1);
      if (is_among(next, {"=", ";", ",", "[", "{", "(", ":", "final", ""}) || is_attribute(next) ||
          macros_.has(next)) {
        add_name(i);
      }
    }
  }

  const CodeTokens& code_;
  std::size_t limit_;
  const Macros& macros_;
  Declaration result_;
};

}  // namespace

bool is_attribute(std::string_view word) {
  return word.starts_with("C10_LAUNCH_BOUNDS") ||
         is_among(word, {"__attribute__", "__attribute", "alignas", "__align__", "decltype",
                         "__launch_bounds__", "__maxnreg__", "__cluster_dims__", "__declspec",
                         "_Pragma", "__typeof__", "explicit", "requires"});
}

std::size_t item_end(const CodeTokens& code, std::size_t i) {
  if (!opens_angle(code, i + 1)) return code.group_end(i);
  int depth = 0;
  for (std::size_t at = i + 1; depth <= kMostTemplateDepth; at = code.group_end(at) + 1) {
    if (is_among(code.text(at), {";", ")", "}", ""})) break;
    if (opens_angle(code, at)) ++depth;
    if (code.text(at) != ">" || code.text(at - 1) == "-") continue;
    if (code.token(at).space_before && touches_next(code, at, "=")) continue;
    if (--depth == 0) return at;
  }
  return i;
}

Declaration read_declaration(const CodeTokens& code, std::size_t first, std::size_t limit,
                             const Macros& macros) {
  return DeclarationReader(code, first, limit, macros).run();
}

}  // namespace kbench::split
