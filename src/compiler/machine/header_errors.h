#pragma once

#include <vector>

#include "kbench/kernel/scanner.h"
#include "libraries.h"
#include "log/compiler_log.h"

namespace kbench {

// Makes each error inside one of the machine's headers say where, and lead to a line of `source`.
void trace_header_errors(std::vector<LogEntry>& log, const ScannedText& source,
                         const MachineHeaders& machine);

// Throws MachineError, with what to install, if the error is for want of a library's header.
void check_for_uninstalled_header(const Diagnostic& error, const Headers& headers);

}  // namespace kbench
