#pragma once

#include "import_one.h"

namespace kbench {

// Imports in worker processes, and reports each as it ends. Throws MachineError if there is no
// usable Python. An interrupt ends it early.
void import_in_parallel(const std::vector<ImportOrder>& orders,
                        const std::function<void(std::size_t order, ImportOutcome)>& report);

std::string pack_outcome(const ImportOutcome& outcome);
// Its messages name `source`, wherever that was when it was imported.
ImportOutcome unpack_outcome(const std::string& bytes, const ImportSource& source);

}  // namespace kbench
