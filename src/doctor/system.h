#pragma once

#include "kbench/results/json.h"

// What a bug report needs to say of the machine.
namespace kbench {

// The operating system and the GPUs' kernel drivers. What is unknown is empty.
Json describe_system();

// Those that are set, of the variables that change what kbench or a GPU's runtime does.
Json describe_environment();

}  // namespace kbench
