#include "rewrite.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "checks.h"
#include "kbench/kernel/code_tokens.h"
#include "text.h"

namespace kbench::host {
namespace {

// An attribute may be spelt `name` or `__name__`.
std::string_view bare(std::string_view name) {
  const bool wrapped = name.size() > 4 && name.starts_with("__") && name.ends_with("__");
  return wrapped ? name.substr(2, name.size() - 4) : name;
}

enum class Assembly { no_effect, amd_gpu, foreign };

Assembly classify_assembly(std::string_view code) {
  Assembly kind = Assembly::no_effect;
  bool is_amd = false;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == '\\') {
      ++at;
    } else if (is_name_part(code[at])) {
      const std::size_t start = at;
      while (at + 1 < code.size() && is_name_part(code[at + 1])) ++at;
      const std::string_view word = code.substr(start, at + 1 - start);
      if (is_among(word, {"s_waitcnt", "vmcnt", "lgkmcnt", "expcnt", "s_nop", "s_setprio"}))
        continue;
      if (word[0] >= '0' && word[0] <= '9') continue;
      kind = Assembly::foreign;
      is_amd |= is_among(word.substr(0, word.find('_') + 1),
                         {"s_", "v_", "ds_", "global_", "buffer_", "flat_", "scratch_"});
    }
  }
  return is_amd ? Assembly::amd_gpu : kind;
}

class Rewriter : CodeTokens {
 public:
  Rewriter(const ScannedText& source, bool has_host_half)
      : CodeTokens(source), source_(source), has_host_half_(has_host_half) {}

  Rewritten run() {
    bool has_volatile = false;
    bool has_builtin_atomics = false;
    const char* last_file = nullptr;
    for (std::size_t i = 0; i < size(); ++i) {
      const std::string_view word = text(i);
      if (word == "__global__") mark_kernel(i);
      if (word == "__launch_bounds__") erase(i, group_end(i + 1) + 1);
      if (word == "volatile" && !edits_.contains(i)) has_volatile = true;
      has_builtin_atomics |= word.starts_with("__atomic_") || word.starts_with("__sync_");
      if (word == "__forceinline__") rewrite_forceinline(i);
      if (word == "__shared__") rewrite_shared(i);
      if (word == "__constant__") rewrite_constant(i);
      if (is_among(word, {"asm", "__asm", "__asm__"})) rewrite_assembly(i);
      if (is_among(word, {"__attribute__", "__attribute"})) visit_attributes(i, group_end(i + 1));
      if (word == "[" && text(i + 1) == "[") visit_attributes(i, group_end(i));
      if (is_among(word, {"thread_local", "__thread"})) refuse(i, "thread-local storage");
      // g++ copies a file's name into the assembly as it is.
      const std::string_view file = source_.file_of(token(i));
      if (file.data() != std::exchange(last_file, file.data()) && contains(file, "\n")) {
        refuse(i, "a line break in a file's name");
      }
    }
    return {edited_source(), errors_, has_volatile, has_builtin_atomics};
  }

 private:
  void erase(std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) edits_[i].clear();
  }

  void refuse(std::size_t i, std::string_view what) {
    errors_ +=
        error_line(source_.where(token(i)), fmt::format("{} is not allowed in device code", what));
  }

  void mark_kernel(std::size_t keyword) {
    edits_[keyword].clear();
    const std::size_t body = find(keyword, {"{", ";"});
    if (text(body) != "{") return;
    const std::size_t bounds = find(statement_start(keyword), {"__launch_bounds__", "{"});
    edits_[body] =
        fmt::format(R"({{ asm volatile("{}%c0" :: "i"(kbench_cpu::kConstant<{}>));)", kKernelMark,
                    bounds < body ? joined(bounds + 1, group_end(bounds + 1) + 1) : "1024");
  }

  // Unlike clang, g++ refuses a second `inline`.
  void rewrite_forceinline(std::size_t keyword) {
    const std::size_t stop =
        find(statement_start(keyword), {"inline", "__inline", "__inline__", "{", ";"});
    edits_[keyword] = is_among(text(stop), {"{", ";"}) ? "inline" : "";
  }

  // A host thread runs one block at a time, so what a block shares is thread-local.
  void rewrite_shared(std::size_t keyword) {
    const std::size_t start = statement_start(keyword);
    const std::size_t end = find(keyword, {";"});
    edits_[keyword] = "thread_local";
    // Unlike clang, g++ takes alignas only at the start of a declaration.
    for (std::size_t i = start; (i = find(i, {"alignas", ";"})) < end; ++i) {
      edits_[i] = "__attribute__((aligned(kbench_cpu::alignment<";
      edits_[i + 1].clear();
      edits_[group_end(i + 1)] = ">())))";
    }
    const std::size_t storage = find(start, {"extern", ";"});
    if (storage >= end) return;

    // `extern T name[]` becomes a reference, which each launch binds anew.
    edits_[storage] = "static";
    for (std::size_t i = keyword; (i = find(i, {"[", ";"})) < end;) {
      edits_[i - 1] = fmt::format("(&{})", text(i - 1));
      i = find(i, {",", ";"});
      edits_[i] = fmt::format(" __attribute__((aligned({}))) = kbench_cpu::DynamicShared{{}}{}",
                              kDynamicReferenceAlignment, text(i));
    }
  }

  // Makes it const, so that it does not count as a writable global, unless host code may write it.
  void rewrite_constant(std::size_t keyword) {
    const std::size_t stop = find(statement_start(keyword), {"const", "constexpr", "=", "{", ";"});
    const bool is_fixed = is_among(text(stop), {"=", "{"}) && !has_host_half_;
    edits_[keyword] = is_fixed ? "__attribute__((used)) const" : "";
  }

  void rewrite_assembly(std::size_t keyword) {
    const std::size_t open = find(keyword, {"(", ";"});
    std::size_t after_code = open + 1;
    while (after_code < size() && token(after_code).is_string()) ++after_code;
    const Assembly kind = classify_assembly(joined(open + 1, after_code));
    // With a host half, the file may be written for NVIDIA.
    if ((kind == Assembly::foreign && !has_host_half_) || text(open) != "(") {
      return refuse(keyword, "inline assembly for anything but an AMD GPU");
    }
    erase(keyword, group_end(open) + 1);
    edits_[keyword] = kind == Assembly::no_effect ? R"(asm volatile("" ::: "memory"))"
                                                  : "kbench_cpu::kbench_gpu_assembly()";
  }

  void visit_attributes(std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
      const std::string_view name = bare(text(i));
      if (name == "ext_vector_type") return rewrite_vector(first, i, last);
      if (is_among(name, {"constructor", "destructor"}) ||
          (is_among(name, {"section", "ifunc", "alias", "weakref", "symver"}) &&
           text(i + 1) == "(")) {
        refuse(i, fmt::format("the attribute '{}'", name));
      }
    }
  }

  // Handles a typedef or an alias, wherever in it the attribute stands.
  void rewrite_vector(std::size_t first, std::size_t attribute, std::size_t last) {
    const std::size_t end = find(last + 1, {";"});
    const std::size_t keyword = find(statement_start(first), {"typedef", "using", ";"});
    if (keyword >= first) return;
    const bool is_alias = text(keyword) == "using";
    std::vector<std::size_t> parts;
    for (std::size_t i = keyword + 1; i < end; ++i) {
      if (text(i).starts_with("__attribute")) {
        i = group_end(i + 1);
      } else if (i < first || i > last) {
        parts.push_back(i);
      }
    }
    if (parts.size() < (is_alias ? 3U : 2U)) return;
    std::string element;
    for (std::size_t i = is_alias ? 2 : 0; i < parts.size() - (is_alias ? 0 : 1); ++i) {
      element.append(text(parts[i])) += ' ';
    }
    erase(keyword, end);
    edits_[keyword] = fmt::format("using {} = kbench_cpu::ExtVector<{}, {}>",
                                  text(is_alias ? parts.front() : parts.back()), element,
                                  joined(attribute + 1, group_end(attribute + 1) + 1));
  }

  [[nodiscard]] std::string edited_source() const {
    std::string result;
    std::size_t copied = 0;
    for (const auto& [i, replacement] : edits_) {
      if (i >= size()) break;
      result.append(source_.text().substr(copied, token(i).begin - copied)).append(replacement);
      // Keeps the columns of what follows, where it can.
      result.append(text(i).size() - std::min(text(i).size(), replacement.size()), ' ');
      copied = token(i).end;
    }
    return result.append(source_.text().substr(copied));
  }

  const ScannedText& source_;
  bool has_host_half_;
  std::map<std::size_t, std::string> edits_;  // By token.
  std::string errors_;
};

}  // namespace

Rewritten rewrite_for_host(std::string_view preprocessed, bool has_host_half) {
  const ScannedText source(preprocessed, ScannedText::Form::preprocessed);
  return Rewriter(source, has_host_half).run();
}

}  // namespace kbench::host
