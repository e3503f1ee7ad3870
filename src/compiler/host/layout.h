#pragma once

#include <string>
#include <vector>

#include "assembly.h"

namespace kbench::host {

// The function that unpacks a kernel's arguments, and the kbench_cpu::KernelRecord that names it.
std::string entry_symbol(std::size_t kernel);
std::string record_symbol(std::size_t kernel);

// Assembly that defines the thread-local storage, as runtime_abi.h lays it out, and each kernel's
// record.
std::string runtime_tables(const std::vector<ThreadLocal>& variables,
                           const std::vector<Reach>& kernels);

// Assembly that gives each variable a second name, with this prefix, which the loader can look up.
constexpr std::string_view kExportPrefix = "kbench_export_";
std::string exported_aliases(const std::vector<std::string_view>& variables);

}  // namespace kbench::host
