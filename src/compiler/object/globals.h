#pragma once

#include <optional>
#include <vector>

#include "kbench/compiler/compiler.h"
#include "kbench/compiler/elf_file.h"
#include "kbench/kernel/scanner.h"

namespace kbench {

// An error if the code's writable globals exceed the limit: they outlive a launch, so a table that
// a kernel filled during warm-up would be free work.
std::optional<Diagnostic> check_globals(const ElfFile& code, const ScannedText& source,
                                        ObjectTraits traits);

// The source with `const` on enough of its initialized tables to meet that limit, if there are
// enough. It compiles only if the code does not write them.
std::optional<std::string> with_const_tables(const ElfFile& code, const ScannedText& source,
                                             ObjectTraits traits);

// For CodeObject::globals. Throws MissingFeature if those that a device cannot find, and so cannot
// reset, exceed that limit.
std::vector<CompiledGlobal> list_globals(const ElfFile& code, const CompileRequest& request,
                                         const ScannedText& source, ObjectTraits traits);

}  // namespace kbench
