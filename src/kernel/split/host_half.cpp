#include "host_half.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "launches.h"
#include "needs.h"
#include "parse/parameters.h"

namespace kbench::split {
namespace {

class HostHalf {
 public:
  HostHalf(const ParsedSource& source, SourceOutline& outline)
      : source_(source), outline_(outline), edits_(source) {
    for (const Declaration& one : source.declarations) {
      if (!one.is_function() || one.names.empty() || one.is_specialization) continue;
      if (one.body != kNoToken && one.has(kGlobal | kDevice)) ++definitions_[one.names[0]];
    }
  }

  std::string run() {
    const std::vector<bool> is_kept = needed_on_host(source_);
    for (std::size_t i = 0; i < is_kept.size(); ++i) {
      const Declaration& one = source_.declarations[i];
      if (!is_kept[i]) {
        edits_.erase(*one.code, one.first, one.end);
      } else if (one.is_function() && one.body != kNoToken && loses_body_on_host(one)) {
        one.is_kernel() ? make_twin(one) : make_uncallable(one);
      } else if (one.kind == Declaration::Kind::alias) {
        keep_vector_size(one);
      } else if (one.has(kManaged)) {
        refuse(one.code->token(one.first), "a __managed__ variable, which the host may read");
      }
    }
    remove_extensions(CodeTokens(source_.text), false);
    for (const Macro& macro : source_.macros.all()) remove_extensions(macro.body, true);
    return edits_.result();
  }

 private:
  void refuse(const Token& token, const std::string& what) {
    if (!outline_.unsupported) outline_.unsupported.emplace(source_.text.where(token), what);
  }

  void make_twin(const Declaration& kernel) {
    const CodeTokens& code = *kernel.code;
    std::vector<std::string> arguments;
    for (NamedParameter& parameter : read_parameters(kernel, source_.macros)) {
      if (parameter.name.empty() && parameter.name_goes_after == nullptr) {
        return refuse(code.token(kernel.name), "a kernel whose parameters a macro hides");
      }
      if (parameter.name.empty()) {
        parameter.name = fmt::format("kbench_unnamed_{}", arguments.size());
        edits_.append(*parameter.name_goes_after, " " + parameter.name);
      }
      arguments.push_back(parameter.name + (parameter.is_pack ? "..." : ""));
    }
    if (has_branches(code, kernel.parameters)) {
      return refuse(code.token(kernel.name), "a kernel with #if among its parameters");
    }
    edits_.erase_inside(code, kernel.body);
    edits_.replace(
        code.token(code.group_end(kernel.body)),
        fmt::format("KBENCH_TWIN({})({});}}", outline_.kernels.size(), fmt::join(arguments, ",")));
    outline_.kernels.push_back({source_.text.where(code.token(kernel.name)), kernel.scope,
                                std::move(arguments),
                                !kernel.names.empty() && definitions_[kernel.names[0]] > 1});
  }

  // Whether the brackets hold a directive, whose tokens `code` lacks.
  static bool has_branches(const CodeTokens& code, std::size_t open) {
    const std::size_t close = code.group_end(open);
    return close < code.size() &&
           static_cast<std::size_t>(&code.token(close) - &code.token(open)) != close - open;
  }

  // The host may still name a device function, as a template's argument.
  void make_uncallable(const Declaration& function) {
    const CodeTokens& code = *function.code;
    const std::size_t close = code.group_end(function.body);
    if (function.is_member) {
      edits_.erase(code, function.head_end, close);
      return edits_.replace(code.token(close), ";");
    }
    edits_.replace(code.token(function.name),
                   fmt::format("KBENCH_NOT_FOR_HOST {}", code.text(function.name)));
    edits_.erase_inside(code, function.body);
    edits_.replace(code.token(close), "__builtin_trap();}");
  }

  // g++ ignores clang's ext_vector_type, and would give such a type the size of one element.
  void keep_vector_size(const Declaration& alias) {
    const CodeTokens& code = *alias.code;
    std::string element;
    std::size_t attribute = kNoToken;
    for (std::size_t i = code.find(alias.first, {"typedef", "using", ";"}) + 1; i < alias.end;
         ++i) {
      if (code.text(i).starts_with("__attribute")) {
        const std::size_t found = code.find(i + 3, {"ext_vector_type", "__ext_vector_type__", ")"});
        if (code.text(found + 1) == "(" && code.text(found) != ")") attribute = found;
        i = code.group_end(i + 1);
      } else if (!is_among(code.text(i), {"=", ";"}) &&
                 (alias.names.empty() || code.text(i) != alias.names.back())) {
        element.append(code.text(i)) += ' ';
      }
    }
    if (attribute == kNoToken || code.group_end(attribute + 1) >= code.size()) return;
    edits_.replace(code.token(attribute),
                   fmt::format("vector_size(sizeof({})*KBENCH_LANES", element));
    edits_.append(code.token(code.group_end(attribute + 1)), ")");
  }

  void remove_extensions(const CodeTokens& code, bool is_macro) {
    rewrite_launches(code, edits_);
    for (std::size_t i = 0; i < code.size(); ++i) {
      const std::string_view word = code.text(i);
      if (!word.starts_with("__") || edits_.is_erased(code.token(i))) continue;
      if (word == "__device__" && code.text(i - 1) == "]" && code.text(i - 2) != "]" &&
          code.text(i + 1) != "__host__" && !is_macro) {
        refuse(code.token(i), "a __device__ lambda in host code");
      }
      if (is_among(word, {"__global__", "__device__", "__host__", "__constant__", "__shared__",
                          "__noinline__", "__grid_constant__"})) {
        edits_.erase(code, i, i + 1);
      } else if (is_among(word, {"__launch_bounds__", "__maxnreg__", "__cluster_dims__"}) &&
                 code.text(i + 1) == "(") {
        edits_.erase(code, i, code.group_end(i + 1) + 1);
      } else if (word == "__forceinline__") {
        // Unlike clang, g++ refuses a second `inline`.
        bool has_inline = false;
        for (std::size_t at = i - 3; at != i + 4; ++at) has_inline |= code.text(at) == "inline";
        edits_.replace(code.token(i),
                       fmt::format("{:{}}", has_inline ? "" : "inline", word.size()));
      }
    }
  }

  const ParsedSource& source_;
  SourceOutline& outline_;
  Edits edits_;
  std::map<std::string_view, int> definitions_;  // In device code, of each name.
};

}  // namespace

std::string make_host_half(const ParsedSource& source, SourceOutline& outline) {
  return HostHalf(source, outline).run();
}

}  // namespace kbench::split
