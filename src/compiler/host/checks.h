#pragma once

#include <string>
#include <string_view>

#include "assembly.h"

// What g++ accepts and hipRTC refuses is the source's fault. What hipRTC accepts and the CPU device
// lacks is not.
namespace kbench::host {

// A line of a log, in g++'s form.
std::string error_line(const Location& where, std::string_view message);

// The errors for variables that a GPU could not initialize.
std::string initializer_errors(const AssemblyListing& listing);

// The errors for what a library imports beyond the math and memory functions. Throws MachineError
// if all of it would exist on a GPU.
std::string import_errors(std::string_view library, const AssemblyListing& listing);

}  // namespace kbench::host
