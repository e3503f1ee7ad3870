#pragma once

#include <string>
#include <vector>

#include "host_assembly.h"

namespace kbench::host {

// The function that unpacks a kernel's arguments, and the kbench_cpu::KernelRecord that names it.
std::string entry_symbol(std::size_t kernel);
std::string record_symbol(std::size_t kernel);

// Assembly that defines the thread-local storage, as runtime_abi.h lays it out, and each kernel's
// record.
std::string runtime_tables(const std::vector<ThreadLocal>& variables,
                           const std::vector<Reach>& kernels);

}  // namespace kbench::host
