#pragma once

#include <optional>
#include <string_view>

#include "kbench/core/shared_library.h"

namespace kbench {

// What line tables have in place of the working folder, so that files keep the names they were
// given.
constexpr std::string_view kNoFolder = "/<here>/";

// AMD's code object manager: the copy that goes with the hipRTC in use.
std::optional<SharedLibrary> open_comgr();

}  // namespace kbench
