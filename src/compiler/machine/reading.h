#pragma once

#include <string>
#include <vector>

#include "backend.h"

// How hipRTC is made to read the machine's headers. Each is for a translation that has them.
namespace kbench {

// What goes before kbench's own device code.
std::string machine_prelude(const Translation& translation);

std::vector<std::string> machine_flags(const MachineHeaders& machine);

// The headers for which hipRTC is given an empty file, since its built-in header has their text.
std::vector<std::string> built_in_headers(const MachineHeaders& machine);

}  // namespace kbench
