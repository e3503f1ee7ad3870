#pragma once

#include "kbench/kernel/kernel_file.h"
#include "messages.h"

namespace kbench {

// build_program() for an order's cases, and then for its unrun ones. Those are built apart, so that
// what only they need neither goes to the device nor stops the others from running. `before_check`
// is called between the two.
Program build_pragma_program(const KernelFile& file, const CompileOrder& order,
                             const std::function<void()>& before_check);

}  // namespace kbench
