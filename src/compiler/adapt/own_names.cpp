#include "own_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <set>

#include "backend.h"
#include "kbench/kernel/code_tokens.h"
#include "log/missing_libraries.h"
#include "text.h"

namespace kbench {
namespace {

constexpr std::string_view kOwnSuffix = "_of_the_file";

using OwnNames = std::set<std::string, std::less<>>;

struct SuppliedNames {
  OwnNames macros;     // A clash with one of these shows as an error of syntax.
  OwnNames mentioned;  // With the stems of those that a macro makes.
};

const SuppliedNames& supplied_names() {
  static const SuppliedNames supplied = [] {
    SuppliedNames names;
    for (const char* file : {"portable.h", "gpu/amd.h", "gpu/nvidia.h", "cpu/language.h",
                             "cpu/math.h", "cpu/bits.h", "cpu/half_intrinsics.h", "cpu/atomics.h",
                             "cpu/waves.h", "hosted/language.h", "hosted/intrinsics.h"}) {
      const ScannedText text(compiler_device_code(file));
      for (const LogicalLine& line : text.lines()) {
        // The language's keywords end so.
        if (line.directive() == "define" && !line.word(2).ends_with("__"))
          names.macros.emplace(line.word(2));
      }
      for (const Token& token : text.tokens()) names.mentioned.emplace(token.text);
    }
    return names;
  }();
  return supplied;
}

bool is_supplied_macro(std::string_view name) { return supplied_names().macros.contains(name); }

bool may_be_supplied(std::string_view name) {
  const OwnNames& names = supplied_names().mentioned;
  if (name.starts_with("__") || names.contains(name)) return true;
  // As in expf, hexp and h2exp.
  if (name.ends_with('f')) return names.contains(name.substr(0, name.size() - 1));
  return name.starts_with('h') && names.contains(name.substr(name.starts_with("h2") ? 2 : 1));
}

// The file's function stands for one of these overloads, and its calls may mean any of them.
bool has_builtin_overloads(std::string_view name) {
  constexpr std::string_view kNames =
      " __shfl __shfl_up __shfl_down __shfl_xor __ldg min max abs fabs fma fmax fmin fmod pow sqrt"
      " rsqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan tanh erf erfc floor ceil round"
      " rint trunc copysign isnan isinf isfinite signbit hexp hlog hsqrt hrsqrt hrcp h2exp ";
  const bool is_arithmetic = name.starts_with("__h") && !name.starts_with("__hip");
  return is_listed(name, kNames) || is_arithmetic || name.starts_with("atomic") ||
         contains(name, "safeAtomic");
}

bool is_any_error(const Diagnostic& /*error*/) { return true; }

class Renaming {
 public:
  explicit Renaming(const Draft& draft) : draft_(draft), tokens_(draft.source.tokens()) {
    for (const auto& [error, where] : draft.errors) {
      const ScannedText line(error->source_line);
      for (const Token& token : line.tokens()) on_error_lines_.emplace(token.text);
      if (!is_clash(*error)) continue;
      // What follows a bracket is the types of parameters.
      const std::string_view message = error->message;
      for (const std::string_view name :
           quoted_names(message.substr(0, message.find_first_of("(<")))) {
        in_clashes_.emplace(name);
      }
    }
    std::set<std::string_view> primaries;
    for (const DeclaredName& one : draft.declarations) {
      if (!one.is_specialization) primaries.insert(one.name);
      if (primaries.contains(one.name) && clashes(one)) note(one);
    }
    add_local_constants();
  }

  [[nodiscard]] std::optional<CompileRequest> request() const {
    if (everywhere_.empty() && kernels_.empty()) return std::nullopt;
    TokenEdits edits = edits_of(draft_.source, false);
    add_kernel_edits(edits);
    CompileRequest request = draft_.request;
    request.source = with_edits(draft_.source, edits);
    request.source.insert(0, line_mark({draft_.source.main_file()}) + forwarders_ + '\n');
    const auto rename = [&](std::string& code, bool is_kernel) {
      const ScannedText scanned(code);
      code = with_edits(scanned, edits_of(scanned, is_kernel));
    };
    for (NameQuery& query : request.kernels) rename(query.name, true);
    for (NameQuery& query : request.constants) rename(query.name, false);
    for (NameQuery& query : request.globals) rename(query.name, false);
    for (auto& [name, value] : request.defines) rename(value, false);
    return request;
  }

 private:
  [[nodiscard]] bool clashes(const DeclaredName& one) const {
    if (one.name.empty() || one.name.ends_with(kOwnSuffix)) return false;
    if (is_supplied_macro(one.name) && draft_.has_error_at(one, is_any_error)) return true;
    // A function hides a class of its name, which only a use of the class shows.
    const bool is_class = one.kind == DeclaredName::Kind::type && !one.is_member;
    if (is_class && on_error_lines_.contains(one.name) && may_be_supplied(one.name)) return true;
    // A macro may have put `kbench` before the name.
    const bool is_named =
        in_clashes_.contains(one.name) ||
        (one.name.starts_with("__") && in_clashes_.contains("kbench" + one.name.substr(1)));
    return !one.is_member && (is_named || draft_.has_error_at(one, is_clash));
  }

  void note(const DeclaredName& one) {
    if (one.kind == DeclaredName::Kind::kernel) {
      kernels_.insert(one.name);
      return;
    }
    if (one.scope.starts_with("std::")) in_std_.insert(one.name);
    const bool is_new = everywhere_.insert(one.name).second;
    const bool is_function =
        one.kind != DeclaredName::Kind::type && one.kind != DeclaredName::Kind::other;
    if (!is_new || !is_function || !has_builtin_overloads(one.name)) return;
    forwarders_ += fmt::format(
        "template <class... kbench_types> __device__ __forceinline__ constexpr auto {0}{1}("
        "kbench_types... kbench_values) -> decltype({0}(kbench_values...)) {{ return "
        "{0}(kbench_values...); }} ",
        one.name, kOwnSuffix);
  }

  // Such as `const float M_PI = 3.14159f` in a function.
  void add_local_constants() {
    for (std::size_t i = 1; i + 1 < tokens_.size(); ++i) {
      if (tokens_[i + 1].text != "=" || !is_supplied_macro(tokens_[i].text) ||
          !is_among(tokens_[i - 1].text,
                    {"float", "double", "int", "unsigned", "long", "auto", "size_t"})) {
        continue;
      }
      const auto is_here = [&](const auto& error) { return draft_.covers(i, i, error.second); };
      if (std::ranges::any_of(draft_.errors, is_here)) everywhere_.emplace(tokens_[i].text);
    }
  }

  // Such as std::max, or std::numeric_limits<T>::max.
  [[nodiscard]] bool is_a_librarys(const std::vector<Token>& tokens, std::size_t i) const {
    constexpr std::size_t kLongestQualifier = 8;
    if (i < 2 || tokens[i - 1].text != "::" || in_std_.contains(tokens[i].text)) return false;
    if (tokens[i - 2].text != ">") {
      return is_among(tokens[i - 2].text,
                      {"std", "cub", "hipcub", "cooperative_groups", "cg", "at", "c10"});
    }
    return !in_std_.contains("numeric_limits") &&
           std::ranges::count(std::span(tokens).first(i).last(std::min(i, kLongestQualifier)),
                              "numeric_limits", &Token::text) > 0;
  }

  [[nodiscard]] TokenEdits edits_of(const ScannedText& code, bool names_kernel) const {
    TokenEdits edits;
    for (const LogicalLine& line : code.lines()) {
      if (line.reads_a_file()) continue;
      for (const Token& token : line.tokens) {
        const std::size_t i = &token - code.tokens().data();
        const bool is_own =
            everywhere_.contains(token.text) || (names_kernel && kernels_.contains(token.text));
        if (is_own && !is_a_librarys(code.tokens(), i)) edits[i] = own_name(token);
      }
    }
    return edits;
  }

  // Device code calls no kernel, so there the name still means the built-in function.
  void add_kernel_edits(TokenEdits& edits) const {
    for (const DeclaredName& one : draft_.declarations) {
      if (one.kind != DeclaredName::Kind::kernel || !kernels_.contains(one.name)) continue;
      for (std::size_t i = one.first; i <= one.head_last; ++i) {
        if (tokens_[i].text == one.name) edits[i] = own_name(tokens_[i]);
      }
    }
  }

  static std::string own_name(const Token& token) {
    return std::string(token.text).append(kOwnSuffix);
  }

  const Draft& draft_;
  const std::vector<Token>& tokens_;
  OwnNames in_clashes_, on_error_lines_, everywhere_, kernels_, in_std_;
  std::string forwarders_;
};

}  // namespace

std::optional<CompileRequest> with_own_names(const Draft& draft) {
  return Renaming(draft).request();
}

bool misses_own_name(const Compilation& compilation) {
  return std::ranges::any_of(compilation.diagnostics, [](const Diagnostic& error) {
    return error.severity == "error" && unknown_name(error).ends_with(kOwnSuffix);
  });
}

void restore_names(Compilation& compilation) {
  const auto restore = [](std::string& text) { boost::erase_all(text, kOwnSuffix); };
  for (Diagnostic& diagnostic : compilation.diagnostics) restore(diagnostic.message);
  std::map<std::string, Value> constants;
  for (const auto& [name, value] : compilation.constants) {
    constants[boost::erase_all_copy(name, kOwnSuffix)] = value;
  }
  compilation.constants = std::move(constants);
  if (!compilation.code) return;
  for (CompiledKernel& kernel : compilation.code->kernels) restore(kernel.resources.name);
  for (CompiledGlobal& global : compilation.code->globals) restore(global.name);
}

}  // namespace kbench
