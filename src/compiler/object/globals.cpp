#include "globals.h"

#include <cxxabi.h>
#include <elf.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>

#include "kbench/core/limits.h"

namespace kbench {
namespace {

// What the source says of a name. It is read without preprocessing, so it may say nothing.
struct Declared {
  const SourceText::Line* as_writable_global = nullptr;
  bool as_const = false;
};

class DeclarationScanner {
 public:
  explicit DeclarationScanner(const SourceText& source) {
    for (const SourceText::Line& line : source.lines()) {
      std::string_view code = line.code;
      std::string_view token = take_token(code);
      const bool is_directive = token == "#";
      for (; !token.empty(); token = take_token(code)) read(token, line);
      if (is_directive && !line.code.ends_with('\\')) statement_ = {};
    }
  }

  [[nodiscard]] Declared find(std::string_view name) const {
    const auto found = names_.find(name);
    return found == names_.end() ? Declared{} : found->second;
  }

 private:
  struct Statement {
    bool is_global = false;
    bool is_const = false;
    bool is_constexpr = false;
    bool in_initializer = false;
    int depth = 0;
    std::string_view previous;
  };

  void read(std::string_view token, const SourceText::Line& line) {
    Statement& now = statement_;
    const bool opens_list = token == "{" && (now.previous == "=" || now.depth > 0);
    // After a default argument, as in `template <int N = 4>`.
    const bool ends_template_head =
        token == ">" && now.in_initializer && !now.is_global && !now.is_constexpr;
    if (token == "(" || token == "[" || opens_list) {
      ++now.depth;
    } else if (now.depth > 0 && token != ";") {
      if (token == ")" || token == "]" || token == "}") --now.depth;
    } else if (token == ";" || token == "{" || token == "}" || ends_template_head) {
      now = {};
    } else if (token == "=" || token == ",") {
      now.in_initializer = token == "=";
    } else if (!now.in_initializer) {
      read_declarator(token, line);
    }
    now.previous = token;
  }

  void read_declarator(std::string_view token, const SourceText::Line& line) {
    Statement& now = statement_;
    if (token == "__device__" || token == "__constant__" || token == "__managed__" ||
        token == "static") {
      now.is_global = true;
    } else if (token == "const" || token == "*") {
      now.is_const = token == "const";
    } else if (token == "constexpr") {
      now.is_constexpr = true;
    } else if (now.is_const || now.is_constexpr) {
      names_[token].as_const = true;
    } else if (now.is_global && names_[token].as_writable_global == nullptr) {
      names_[token].as_writable_global = &line;
    }
  }

  Statement statement_;
  std::map<std::string_view, Declared> names_;
};

// "table" for the symbol of `ns::kernel<int>(float*)::table` or `table<4>`.
std::string variable_name(std::string_view symbol) {
  std::string name(symbol.substr(0, symbol.find('.', 1)));
  if (name.starts_with("_Z")) {
    const std::unique_ptr<char, void (*)(void*)> demangled(
        abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
    if (demangled) name = demangled.get();
  }
  for (int depth = 0; !name.empty() && (depth > 0 || name.back() == '>'); name.pop_back()) {
    depth += static_cast<int>(name.back() == '>') - static_cast<int>(name.back() == '<');
  }
  return {std::find_if_not(name.rbegin(), name.rend(), is_word_character).base(), name.end()};
}

bool holds_globals(const ElfFile::Section& section, Platform platform) {
  if (platform == Platform::nvidia) {
    return section.name.starts_with(".nv.global") || section.name == ".nv.constant3";
  }
  return (section.flags & SHF_WRITE) != 0 && (section.flags & SHF_TLS) == 0 &&
         !section.name.starts_with(".data.rel.ro");
}

// Variables of the prelude, of the compiler and of the C runtime.
bool is_internal(std::string_view symbol, std::string_view name) {
  return name.starts_with("__") || name.starts_with('$') || symbol.starts_with("_ZNSt") ||
         symbol.starts_with("_ZGV") || symbol.starts_with("completed.") ||
         contains(symbol, "kbench");
}

}  // namespace

std::optional<Diagnostic> check_globals(const ElfFile& code, const SourceText& source,
                                        Platform platform) {
  const DeclarationScanner declarations(source);
  std::uint64_t total = 0;
  std::uint64_t largest = 0;
  std::string largest_name;
  for (const ElfFile::Symbol& symbol : code.symbols()) {
    if (symbol.section == nullptr || !holds_globals(*symbol.section, platform)) continue;
    const std::string name = variable_name(symbol.name);
    const Declared declared = declarations.find(name);
    // A cubin keeps constants among the variables, so only the source can tell them apart.
    const bool is_const = platform == Platform::nvidia && declared.as_const;
    if (declared.as_writable_global == nullptr && (is_const || is_internal(symbol.name, name))) {
      continue;
    }
    total += symbol.size;
    if (symbol.size > largest) {
      largest = symbol.size;
      largest_name = name;
    }
  }
  if (total <= limits::kWritableGlobalBytes) return std::nullopt;
  const SourceText::Line* line = declarations.find(largest_name).as_writable_global;
  return Diagnostic{
      line == nullptr ? Location{source.main_file()} : source.where(*line), "error",
      fmt::format("writable globals take {} bytes, {} of them in '{}', and the limit is {}: use "
                  "`#pragma kbench scratch` for a buffer, or make a fixed table const",
                  total, largest, largest_name, limits::kWritableGlobalBytes),
      line == nullptr ? "" : std::string(line->text.substr(0, 600))};
}

}  // namespace kbench
