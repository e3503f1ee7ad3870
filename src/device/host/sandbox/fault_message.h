#pragma once

#include <cstdint>
#include <string>

#include "host/arena.h"
#include "mailbox.h"

namespace kbench::cpu {

// Throws the KernelFault or MachineError that explains why a sandbox ended. `status` is waitpid's.
[[noreturn]] void throw_fault(const FaultReport& report, int status, const std::string& kernel,
                              const Arena& arena);

}  // namespace kbench::cpu
