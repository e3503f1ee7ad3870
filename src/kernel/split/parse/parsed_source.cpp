#include "parsed_source.h"

#include <utility>

namespace kbench::split {
namespace {

// What lies deeper is left as it is, in both halves.
constexpr int kMostScopeDepth = 64;
constexpr std::size_t kLongestScope = 1024;

struct Scope {
  std::string namespaces;
  bool has_c_linkage = false;
  bool is_class = false;
  std::optional<std::size_t> parent;
  const Macro* macro = nullptr;
  int depth = 0;
};

class ScopeReader {
 public:
  explicit ScopeReader(ParsedSource& source) : source_(source), macros_(source.macros) {}

  void read(const CodeTokens& code, std::size_t i, std::size_t end, Scope scope) {
    if (++scope.depth > kMostScopeDepth || scope.namespaces.size() > kLongestScope) return;
    while (i < end) {
      const std::string_view word = code.text(i);
      if (is_among(word, {";", "}", ":", "public", "private", "protected"}) ||
          (word == "inline" && code.text(i + 1) == "namespace")) {
        ++i;
      } else if (const std::size_t open = block_start(code, i); open != kNoToken) {
        Scope inner = scope;
        inner.has_c_linkage |= code.text(i + 1) == "\"C\"";
        if (word == "namespace" && open > i + 1)
          inner.namespaces += code.joined(i + 1, open) + "::";
        i = std::min(code.group_end(open), end);
        read(code, open + 1, i, std::move(inner));
      } else if (const std::size_t after = macro_use_end(code, i, scope); after != kNoToken) {
        add({&code, i, after, Declaration::Kind::macro_use}, scope);
        for (; i < after; ++i) {
          if (is_macro_in_use(code, i) || word == code.text(i))
            read_macro_body(code.text(i), scope);
        }
      } else {
        i = add(read_declaration(code, i, end, macros_), scope);
      }
    }
  }

 private:
  // The `{` of a namespace or of `extern "C"`.
  static std::size_t block_start(const CodeTokens& code, std::size_t i) {
    if (code.text(i) == "extern" && code.text(i + 2) == "{" && code.token(i + 1).is_string()) {
      return i + 2;
    }
    if (code.text(i) != "namespace") return kNoToken;
    const std::size_t open = code.find(i, {"{", "=", ";", "}"});
    return code.text(open) == "{" ? open : kNoToken;
  }

  // As in FOR_EACH_TYPE(DEFINE_KERNEL).
  [[nodiscard]] bool is_macro_in_use(const CodeTokens& code, std::size_t i) const {
    return macros_.is_whole(code.text(i)) && is_among(code.text(i - 1), {"(", ","}) &&
           is_among(code.text(i + 1), {")", ","});
  }

  [[nodiscard]] std::size_t macro_use_end(const CodeTokens& code, std::size_t i,
                                          const Scope& scope) const {
    const std::string_view name = code.text(i);
    const bool is_parameter = scope.macro != nullptr && code.text(i + 1) == "(" &&
                              std::ranges::count(scope.macro->parameters, name) > 0 &&
                              !scope.is_class;
    if (!macros_.has(name) && !is_parameter) return kNoToken;
    const bool has_arguments =
        code.text(i + 1) == "(" && (is_parameter || macros_.definitions(name)[0]->takes_arguments);
    const std::size_t after = has_arguments ? code.group_end(i + 1) + 1 : i + 1;
    if (after > code.size()) return kNoToken;
    bool is_whole = macros_.is_whole(name) || is_parameter || code.text(after) == ";";
    for (std::size_t at = i; at < after; ++at) is_whole |= is_macro_in_use(code, at);
    return is_whole ? after : kNoToken;
  }

  // It may be used again elsewhere, so what it declares belongs to no one class.
  void read_macro_body(std::string_view name, Scope scope) {
    scope.parent.reset();
    const std::vector<const Macro*>& definitions = macros_.definitions(name);
    if (definitions.empty() || source_.declaring_macros.contains(definitions[0])) return;
    source_.declaring_macros.insert(definitions.begin(), definitions.end());
    for (const Macro* macro : definitions) {
      scope.macro = macro;
      read(macro->body, 0, macro->body.size(), scope);
    }
  }

  // Gives its end.
  std::size_t add(Declaration declaration, Scope scope) {
    const CodeTokens& code = *declaration.code;
    const std::size_t end = declaration.end;
    const std::size_t members = declaration.is_function() ? kNoToken : declaration.body;
    if (scope.has_c_linkage) declaration.specifiers |= kCLinkage;
    if (scope.is_class && declaration.kind == Declaration::Kind::type &&
        code.text(end - 2) != "}") {
      declaration.kind = Declaration::Kind::variable;
    }
    if (scope.macro != nullptr &&
        std::ranges::find_first_of(declaration.names, scope.macro->parameters) !=
            declaration.names.end()) {
      declaration.names.clear();
    }
    declaration.scope = scope.namespaces;
    declaration.is_member = scope.is_class;
    declaration.parent = std::exchange(scope.parent, source_.declarations.size());
    declaration.macro = scope.macro;
    source_.declarations.push_back(std::move(declaration));
    if (members != kNoToken) {
      scope.is_class = true;
      read(code, members + 1, std::min(code.group_end(members), end), std::move(scope));
    }
    return end;
  }

  ParsedSource& source_;
  const Macros& macros_;
};

}  // namespace

ParsedSource::ParsedSource(std::string_view source)
    : text(source), macros(text), branches(text), code(branches.code) {
  ScopeReader(*this).read(code, 0, code.size(), {});
}

}  // namespace kbench::split
