#pragma once

#include <optional>
#include <string>

#include "kbench/compiler/elf_file.h"
#include "kbench/results/result.h"

namespace kbench {

// Has the log give each kernel's occupancy, which the code object does not.
constexpr const char* kResourceRemarksFlag = "-Rpass-analysis=kernel-resource-usage";

// Nothing if the symbol is not a kernel's.
std::optional<KernelResources> amd_resources(const ElfFile& code, const std::string& log,
                                             const std::string& symbol);

// Without the lines that they quote and their notes, too.
std::string without_remarks(std::string_view log);

}  // namespace kbench
