#include "globals.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "adapt/draft.h"
#include "kbench/core/limits.h"
#include "kbench/kernel/code_tokens.h"
#include "tables.h"
#include "text.h"

namespace kbench {
namespace {

// What the source says of a name. It is read without preprocessing, so it may say nothing.
struct Declared {
  const Token* as_writable_global = nullptr;
  bool as_const = false;
  // For each declaration with an initializer, the token before which `const` would go.
  std::vector<const Token*> tables;
  bool is_in_constant_memory = false;
};

class DeclarationScanner {
 public:
  explicit DeclarationScanner(const ScannedText& source) {
    for (const LogicalLine& line : source.lines()) {
      for (const Token& token : line.tokens) read(token);
      if (line.is_directive()) statement_ = {};
    }
  }

  [[nodiscard]] const Declared& find(std::string_view name) const {
    static const Declared nothing;
    const auto found = names_.find(name);
    return found == names_.end() ? nothing : found->second;
  }

 private:
  struct Statement {
    bool is_global = false;
    bool is_const = false;
    bool is_constexpr = false;
    bool in_initializer = false;
    int depth = 0;
    std::string_view previous;
    const Token* place_of_const = nullptr;
    bool is_in_constant_memory = false;
    Declared* last = nullptr;
  };

  void read(const Token& next) {
    const std::string_view token = next.text;
    Statement& now = statement_;
    const bool fills_array = token == "{" && now.previous == "]" && now.is_global;
    const bool opens_list = fills_array || (token == "{" && (now.previous == "=" || now.depth > 0));
    // After a default argument, as in `template <int N = 4>`.
    const bool ends_template_head =
        token == ">" && now.in_initializer && !now.is_global && !now.is_constexpr;
    const bool starts_value = token == "=" || fills_array;
    if (starts_value && now.depth == 0 && !now.in_initializer && now.last != nullptr) {
      now.last->tables.push_back(now.place_of_const);
      now.last->is_in_constant_memory = now.is_in_constant_memory;
    }
    if (token == "(" || token == "[" || opens_list) {
      ++now.depth;
    } else if (now.depth > 0 && token != ";") {
      if (token == ")" || token == "]" || token == "}") --now.depth;
    } else if (token == ";" || token == "{" || token == "}" || ends_template_head) {
      now = {};
    } else if (token == "=" || token == ",") {
      now.in_initializer = token == "=";
    } else if (!now.in_initializer) {
      read_declarator(next);
    }
    now.previous = token;
  }

  void read_declarator(const Token& next) {
    const std::string_view token = next.text;
    Statement& now = statement_;
    if (is_among(token, {"__device__", "__constant__", "__managed__", "static"})) {
      now.is_global = true;
      now.is_in_constant_memory |= token == "__constant__";
      now.place_of_const = &next;
    } else if (token == "const" || token == "*") {
      now.is_const = token == "const";
      if (token == "*") now.place_of_const = &next + 1;
    } else if (token == "constexpr") {
      now.is_constexpr = true;
    } else if (now.is_const || now.is_constexpr) {
      names_[token].as_const = true;
    } else if (now.is_global) {
      now.last = &names_[token];
      if (now.last->as_writable_global == nullptr) now.last->as_writable_global = &next;
    }
  }

  Statement statement_;
  std::map<std::string_view, Declared> names_;
};

// The names in `(float*)&table[i]` and `const_cast<float*>(table)`, which `const` does not protect.
std::set<std::string_view> names_cast_to_writable(const ScannedText& source) {
  const CodeTokens code(source);
  std::set<std::string_view> names;
  for (std::size_t i = 0; i < code.size(); ++i) {
    const bool is_c_cast =
        code.text(i) == "(" && is_among(code.text(code.group_end(i) - 1), {"*", "&"});
    const bool is_named_cast = code.text(i) == "const_cast";
    if (!is_named_cast && (!is_c_cast || code.text(i + 1) == "const")) continue;
    std::size_t at = is_c_cast ? code.group_end(i) + 1 : code.find(i + 1, {"(", ";", "const_cast"});
    for (int skipped = 0; skipped < 4 && is_among(code.text(at), {"(", "&"}); ++skipped) ++at;
    names.insert(code.text(at));
  }
  return names;
}

// "table" for the symbol of `ns::kernel<int>(float*)::table` or `table<4>`.
std::string variable_name(std::string_view symbol) {
  std::string name = source_name(std::string(symbol.substr(0, symbol.find('.', 1))));
  for (int depth = 0; !name.empty() && (depth > 0 || name.back() == '>'); name.pop_back()) {
    depth += static_cast<int>(name.back() == '>') - static_cast<int>(name.back() == '<');
  }
  return {std::find_if_not(name.rbegin(), name.rend(), is_name_part).base(), name.end()};
}

bool holds_globals(const ElfFile::Section& section, ObjectTraits traits) {
  if (traits.is_cubin) {
    return section.name.starts_with(".nv.global") || section.name == ".nv.constant3";
  }
  return (section.sh_flags & SHF_WRITE) != 0 && (section.sh_flags & SHF_TLS) == 0 &&
         !section.name.starts_with(".data.rel.ro");
}

// NVRTC puts a variable with internal linkage in a further namespace.
bool is_in_toolkit_namespace(std::string_view symbol) {
  std::string name = source_name(std::string(symbol));
  if (name.starts_with("_INTERNAL_")) name.erase(0, name.find("::") + 2);
  return contains(name, "::") && is_among(name.substr(0, name.find("::")),
                                          {"cooperative_groups", "cub", "cuda", "nv", "thrust"});
}

// NVRTC keeps some constant temporaries in variables, which it names "FUNCTION$NUMBER".
bool is_temporary(std::string_view symbol) {
  const std::size_t last = symbol.find_last_not_of("0123456789");
  return last != std::string_view::npos && symbol[last] == '$' && last + 1 < symbol.size();
}

// Variables of the prelude, of the compiler, of the C runtime and of NVIDIA's libraries.
bool is_internal(std::string_view symbol, std::string_view name) {
  return name.starts_with("__") || name.starts_with('$') || symbol.starts_with("_ZNSt") ||
         symbol.starts_with("_ZGV") || symbol.starts_with("completed.") ||
         contains(symbol, "kbench") || name.starts_with("precalc_xorwow_") ||
         name.starts_with("mrg32k3aM") || is_in_toolkit_namespace(symbol) || is_temporary(symbol);
}

using Variables = std::vector<const ElfFile::Symbol*>;

Variables writable_globals(const ElfFile& code, const DeclarationScanner& declarations,
                           ObjectTraits traits) {
  Variables variables;
  for (const ElfFile::Symbol& symbol : code.symbols()) {
    if (symbol.section == nullptr || !holds_globals(*symbol.section, traits)) continue;
    const std::string name = variable_name(symbol.name);
    const Declared& declared = declarations.find(name);
    // A cubin keeps constants among the variables, so only the source can tell them apart.
    const bool is_const = traits.is_cubin && declared.as_const;
    if (declared.as_writable_global == nullptr && (is_const || is_internal(symbol.name, name))) {
      continue;
    }
    if (symbol.st_size > 0) variables.push_back(&symbol);
  }
  return variables;
}

std::optional<Diagnostic> check_total(const Variables& variables, std::string_view advice,
                                      const DeclarationScanner& declarations,
                                      const ScannedText& source) {
  std::uint64_t total = 0;
  for (const ElfFile::Symbol* variable : variables) total += variable->st_size;
  if (total <= limits::kWritableGlobalBytes) return std::nullopt;
  const ElfFile::Symbol* largest = std::ranges::max(variables, {}, &Elf64_Sym::st_size);
  const std::string largest_name = variable_name(largest->name);
  const Token* name = declarations.find(largest_name).as_writable_global;
  const Location where = name == nullptr ? Location{source.main_file()} : source.where(*name);
  return Diagnostic{
      where, "error",
      fmt::format("writable globals take {} bytes, {} of them in '{}', and the limit is {}{}",
                  total, largest->st_size, largest_name, limits::kWritableGlobalBytes, advice),
      std::string(source.text_at(where).substr(0, 600))};
}

}  // namespace

std::optional<Diagnostic> check_globals(const ElfFile& code, const ScannedText& source,
                                        ObjectTraits traits) {
  const DeclarationScanner declarations(source);
  return check_total(writable_globals(code, declarations, traits),
                     ": use `#pragma kbench scratch` for a buffer, or make a fixed table const",
                     declarations, source);
}

std::optional<std::string> with_const_tables(const ElfFile& code, const ScannedText& source,
                                             ObjectTraits traits) {
  const DeclarationScanner declarations(source);
  Variables variables = writable_globals(code, declarations, traits);
  std::ranges::stable_sort(variables, std::greater(), &Elf64_Sym::st_size);
  std::uint64_t total = 0;
  for (const ElfFile::Symbol* variable : variables) total += variable->st_size;
  const std::set<std::string_view> cast = names_cast_to_writable(source);
  TokenEdits edits;
  std::set<const Declared*> made_const;
  for (const ElfFile::Symbol* variable : variables) {
    if (total <= limits::kWritableGlobalBytes) break;
    const std::string name = variable_name(variable->name);
    const Declared& declared = declarations.find(name);
    // Zeros are a buffer to fill.
    const bool may_be_written =
        ElfFile::bytes_of(*variable).find_first_not_of('\0') == std::string::npos ||
        cast.contains(name);
    if (declared.tables.empty() || (may_be_written && !declared.is_in_constant_memory)) continue;
    total -= variable->st_size;
    if (!made_const.insert(&declared).second) continue;
    for (const Token* place : declared.tables) {
      edits[place - source.tokens().data()] = "const " + std::string(place->text);
    }
  }
  if (total > limits::kWritableGlobalBytes) return std::nullopt;
  return with_edits(source, edits);
}

std::vector<CompiledGlobal> list_globals(const ElfFile& code, const CompileRequest& request,
                                         const ScannedText& source, ObjectTraits traits) {
  std::vector<CompiledGlobal> globals;
  std::set<std::string> listed;
  const auto add = [&](std::string name, const ElfFile::Symbol& variable) {
    const std::string_view prefix =
        variable.name.starts_with(traits.export_prefix) ? "" : traits.export_prefix;
    globals.push_back(
        {std::move(name), std::string(prefix).append(variable.name), variable.st_size});
    return listed.insert(globals.back().symbol).second;
  };
  for (std::size_t i = 0; i < request.globals.size(); ++i) {
    if (const ElfFile::Symbol* variable = read_global(code, i)) {
      add(request.globals[i].name, *variable);
    } else {
      globals.push_back({.name = request.globals[i].name});
    }
  }
  const DeclarationScanner declarations(source);
  Variables hidden;
  for (const ElfFile::Symbol* variable : writable_globals(code, declarations, traits)) {
    if (traits.hides_local_symbols && ELF64_ST_BIND(variable->st_info) == STB_LOCAL) {
      hidden.push_back(variable);
    } else if (!add(variable_name(variable->name), *variable)) {
      globals.pop_back();
    }
  }
  if (const std::optional<Diagnostic> error = check_total(
          hidden, " for static ones that this device cannot reset", declarations, source)) {
    throw MissingFeature(error->where, error->message);
  }
  return globals;
}

}  // namespace kbench
