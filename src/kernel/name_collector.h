#pragma once

#include <span>

#include "kbench/kernel/kernel_file.h"
#include "kbench/kernel/scanner.h"

namespace kbench {

struct CodeLine {
  const LogicalLine* line = nullptr;
  bool is_conditional = false;  // Inside an #if.
};

// From the lines that go to the compiler, in their order.
SourceNames collect_names(std::span<const CodeLine> lines);

}  // namespace kbench
