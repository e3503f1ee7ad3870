#pragma once

#include <string>

#include "kbench/session/options.h"

namespace kbench {

// Makes a task, or a starting kernel for one that exists. Gives what to show: the kernel itself if
// it goes to no file. Throws InputError rather than overwrite anything.
std::string scaffold(const Options& options);

}  // namespace kbench
