#pragma once

#include "extension.h"
#include "kbench/compiler/elf_file.h"
#include "kbench/kernel/split.h"

// What a host half's symbols tell of the device half.
namespace kbench::build {

// A demangled symbol, in words that the device half knows.
struct SymbolName {
  std::string name;        // With its namespaces and template arguments.
  std::string parameters;  // With their brackets. Empty for a variable, and for C's linkage.
};

SymbolName parse_symbol(std::string_view symbol);

// Adds each kernel and device variable that has a twin to both `request` and `extension`.
// Throws InputError for a kernel that no name expression can name.
void find_twins(const ElfFile& library, const SourceOutline& outline, CompileRequest& request,
                Extension& extension);

}  // namespace kbench::build
