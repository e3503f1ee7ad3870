#pragma once

#include <sys/types.h>

#include <initializer_list>

#include "cpu/mapping.h"

// What takes away a sandbox's access to the host. Both throw MachineError.
namespace kbench::cpu {

// Drops what a forked child inherits: the environment, every descriptor but standard error and
// `channel`, and all shared memory but `kept`. The process will die with the thread that forked it,
// and dump no core.
void leave_parent(pid_t parent, int channel, std::initializer_list<const Mapping*> kept);

// From here on, every thread of this process can only compute, print and use its channel. Any other
// system call raises SIGSYS.
void forbid_system_calls(int channel);

}  // namespace kbench::cpu
