#include "twins.h"

#include <fmt/format.h>

#include <boost/algorithm/string/erase.hpp>
#include <cstdio>
#include <set>

namespace kbench::build {
namespace {

// What opens the `)` or `>` at `close`.
std::size_t matching_open(std::string_view text, std::size_t close) {
  int depth = 0;
  for (std::size_t at = close; at > 0; --at) {
    if (text[at] == text[close]) ++depth;
    if (text[at] == (text[close] == ')' ? '(' : '<') && --depth == 0) return at;
  }
  return 0;
}

// After the type that a template returns.
std::size_t name_start(std::string_view head) {
  std::size_t at = head.size();
  while (at > 0 && head[at - 1] != ' ')
    at = head[at - 1] == '>' ? matching_open(head, at - 1) : at - 1;
  return at;
}

// A function that is a template's argument is demangled as `&(float relu<float>(float))`.
std::string with_plain_addresses(std::string name) {
  for (std::size_t at = name.rfind("))"); at != std::string::npos && at > 0;
       at = name.rfind("))", at - 1)) {
    const std::size_t open = matching_open(name, at + 1);
    if (open == 0 || name[open - 1] != '&') continue;
    const std::string head = name.substr(open + 1, matching_open(name, at) - open - 1);
    name.replace(open, at + 2 - open, head.substr(name_start(head)));
    at = open;
  }
  return name;
}

void find_kernels(const ElfFile& library, const SourceOutline& outline, CompileRequest& request,
                  Extension& extension) {
  std::map<std::uint64_t, const ElfFile::Symbol*> functions;
  std::map<std::uint64_t, std::size_t> labels;
  for (const ElfFile::Symbol& symbol : library.symbols()) {
    if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC) functions[symbol.st_value] = &symbol;
    std::size_t number = 0;
    if (std::sscanf(std::string(symbol.name).c_str(), "kbench_twin.%zu.", &number) == 1 &&
        number < outline.kernels.size()) {
      labels[symbol.st_value] = number;
    }
  }
  std::vector<SymbolName> names;
  std::map<std::string, int> uses;
  for (const auto& [offset, number] : labels) {
    const auto after = functions.upper_bound(offset);
    if (after == functions.begin()) continue;
    const ElfFile::Symbol& twin = *std::prev(after)->second;
    const KernelDefinition& kernel = outline.kernels[number];
    SymbolName& named = names.emplace_back(parse_symbol(twin.name));
    if (named.parameters.empty()) named.name.insert(0, kernel.scope);
    if (named.name.find("{lambda") != std::string::npos ||
        named.name.find(")::") != std::string::npos) {
      throw InputError(
          kernel.where,
          "a kernel whose template argument is a lambda, or a type that is local to a function");
    }
    uses[named.name] += kernel.is_overloaded ? 2 : 1;
    extension.kernels.push_back({twin.st_value, twin.st_size, request.kernels.size()});
    request.kernels.push_back({named.name, kernel.where});
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (uses[names[i].name] == 1 || names[i].parameters.empty()) continue;
    request.kernels[i].name =
        fmt::format("static_cast<void(&){}>({})", names[i].parameters, names[i].name);
  }
}

void find_globals(const ElfFile& library, const SourceOutline& outline, CompileRequest& request,
                  Extension& extension) {
  if (outline.device_variables.empty()) return;
  std::set<std::string> seen;
  for (const ElfFile::Symbol& symbol : library.symbols()) {
    if (ELF64_ST_TYPE(symbol.st_info) != STT_OBJECT || symbol.section == nullptr) continue;
    if (symbol.section->name != ".bss" && symbol.section->name != ".data") continue;
    const std::string name = parse_symbol(symbol.name).name;
    const auto variable = outline.device_variables.find(name.substr(0, name.find('<')));
    if (variable == outline.device_variables.end() || !seen.insert(name).second) {
      continue;
    }
    extension.globals.push_back({symbol.st_value, symbol.st_size, request.globals.size()});
    request.globals.push_back({name, variable->second});
  }
}

}  // namespace

SymbolName parse_symbol(std::string_view symbol) {
  std::string text = source_name(std::string(symbol));
  for (const char* hidden : {"(anonymous namespace)::", "kbench_stand_in::", "[abi:cxx11]"}) {
    boost::erase_all(text, hidden);
  }
  if (!text.ends_with(')')) return {text};
  const std::size_t open = matching_open(text, text.size() - 1);
  const std::string head = text.substr(0, open);
  return {with_plain_addresses(head.substr(name_start(head))), text.substr(open)};
}

void find_twins(const ElfFile& library, const SourceOutline& outline, CompileRequest& request,
                Extension& extension) {
  find_kernels(library, outline, request, extension);
  find_globals(library, outline, request, extension);
}

}  // namespace kbench::build
