#pragma once

#include "runtime_abi.h"

namespace kbench::cpu {

// What kernels call, on a thread that has a BlockRunner.
const kbench_cpu::Runtime& runtime_calls();

}  // namespace kbench::cpu
