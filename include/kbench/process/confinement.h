#pragma once

#include <sys/types.h>

#include <initializer_list>
#include <string>

#include "kbench/process/mapping.h"

// What takes away a sandbox's access to the host. They throw MachineError.
namespace kbench {

// Drops what a forked child inherits: the environment, every descriptor but standard error and
// `channel`, and all shared memory but `kept`. The process will die with the thread that forked it,
// and dump no core.
void leave_parent(pid_t parent, int channel, std::initializer_list<const Mapping*> kept);

// From here on, every thread of this process can only compute, print and use its channel. Any other
// system call raises SIGSYS.
void forbid_system_calls(int channel);

// For a process with one thread, which already has only the descriptors that it may use. From here
// on it can compute, start threads and read ordinary files, with that much more processor time and
// memory. A system call that could reach further raises SIGSYS. It will die with its parent.
void confine_host_code(double seconds, std::size_t bytes);

// "socket", or the number if that has no name.
std::string system_call_name(int number);

}  // namespace kbench
