#pragma once

#include <optional>

#include "draft.h"

// kbench supplies more names than a file asks for. Where the file defines one itself, and the two
// clash, the file's own gets another name.
namespace kbench {

// Nothing unless an error calls for it.
std::optional<CompileRequest> with_own_names(const Draft& draft);

// Whether an error is that such a name is unknown, as when an #if skips the file's definition.
bool misses_own_name(const Compilation& compilation);

// Back to the names as written, in what is shown or looked up by them.
void restore_names(Compilation& compilation);

}  // namespace kbench
