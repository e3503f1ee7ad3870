#pragma once

#include "kbench/kernel/kernel_file.h"
#include "source_files.h"

namespace kbench {

enum class HostCode { refused, allowed };

// Joins a kernel file and its headers into one source, and takes kbench's pragmas out of it.
// It cannot tell which #if branches are live, so every header is inlined, and a fault inside an #if
// becomes an #error for the compiler to raise or skip. Fills the source, pragmas and names.
KernelFile inline_includes(SourceFiles& files, HostCode host_code);

}  // namespace kbench
