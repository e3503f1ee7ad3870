#pragma once

#include "mailbox.h"

// How a sandbox reports a fault. All of this runs in the sandbox.
namespace kbench::cpu {

// Has this process's faults written to `report`.
void install_fault_handlers(FaultReport& report);

// Gives the calling thread a stack on which to report that it has overrun its own.
void install_signal_stack();

struct Fault {
  FaultReport::Kind kind = FaultReport::Kind::crash;
  FaultReport::Access access = FaultReport::Access::unknown;
  std::uintptr_t address = 0;  // For a shared overrun, the offset from the variable's start.
  bool knows_thread = true;
};

// Reports the fault, as the running GPU thread's, and ends the process.
[[noreturn, gnu::format(printf, 2, 3)]] void die(const Fault& fault, const char* format, ...);

// mprotect, for memory of the runtime's own. Dies if it fails.
void protect(void* start, std::size_t bytes, int protection);

}  // namespace kbench::cpu
