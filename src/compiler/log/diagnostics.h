#pragma once

#include <optional>
#include <vector>

#include "compiler_log.h"
#include "kbench/compiler/compiler.h"
#include "kbench/kernel/scanner.h"
#include "object/tables.h"

namespace kbench {

// The query whose name an error is about, unless the error is in the user's code.
std::optional<QueryId> failed_query(const LogEntry& entry, const CompileRequest& request,
                                    const ScannedText& source);

// A log as the user should read it: only their files, plain words for what kbench appended, errors
// first, and bounded in count and size.
std::vector<Diagnostic> explain(const std::vector<LogEntry>& log, const CompileRequest& request,
                                const ScannedText& source);

std::string quoted_line(const ScannedText& source, const Location& where);

Diagnostic not_a_constant(const NameQuery& constant);

}  // namespace kbench
