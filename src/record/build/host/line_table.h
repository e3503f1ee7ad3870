#pragma once

#include <map>
#include <string>
#include <vector>

#include "kbench/compiler/elf_file.h"
#include "kbench/kernel/scanner.h"

// The host half's lines are kept as labels, which need no reader of DWARF.
namespace kbench::build {

// Puts a label wherever g++'s assembly changes line. Adds the source's files to `files`.
std::string with_line_labels(std::string_view assembly, const ScannedText& source,
                             std::vector<std::string>& files);

std::map<std::uint64_t, Location> read_line_labels(const ElfFile& library,
                                                   const std::vector<std::string>& files);

}  // namespace kbench::build
