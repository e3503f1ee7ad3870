#pragma once

#include "kbench/kernel/kernel_file.h"
#include "kbench/results/result.h"

// What a file's pragmas tell its compiler, whether it has host code or not.
namespace kbench {

// `given`, and the first value of every other `tune`.
Defines with_tuning_defaults(const KernelFile& file, Defines given);
// Of its `option` pragmas. Throws InputError for one that is unknown.
std::vector<std::string> options_of(const KernelFile& file);

}  // namespace kbench
