#pragma once

#include <optional>

#include "kbench/core/shared_library.h"

namespace kbench {

// AMD's code object manager: the copy that goes with the hipRTC in use.
std::optional<SharedLibrary> open_comgr();

}  // namespace kbench
