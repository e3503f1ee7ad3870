#pragma once

#include <optional>

#include "elf_file.h"
#include "kbench/core/result.h"
#include "kbench/core/target.h"
#include "source_text.h"

namespace kbench {

// An error if the code's writable globals exceed the limit: they outlive a launch, so a table that
// a kernel filled during warm-up would be free work.
std::optional<Diagnostic> check_globals(const ElfFile& code, const SourceText& source,
                                        Platform platform);

}  // namespace kbench
