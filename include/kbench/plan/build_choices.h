#pragma once

#include "kbench/core/target.h"
#include "kbench/kernel/kernel_file.h"
#include "kbench/results/result.h"

// What a file's pragmas tell its compiler, whether it has host code or not.
namespace kbench {

// `given`, and the first value of every other `tune`.
Defines with_tuning_defaults(const KernelFile& file, Defines given);
// Of its `option` pragmas. Throws InputError for one that is unknown.
std::vector<std::string> options_of(const KernelFile& file);
// With the wave size that those ask for. Throws MissingFeature if the device has no such waves.
Target target_for_file(const KernelFile& file, const Target& device);
// An error about an -mllvm setting has no line, until this gives it the pragma's.
void locate_option_errors(const KernelFile& file, std::vector<Diagnostic>& diagnostics);

}  // namespace kbench
