#pragma once

#include <kbench/cuda/types.h>

namespace kbench::stand_in {
// Ends the recording. `kind` says what the call is: "which needs cuBLAS".
[[noreturn, gnu::visibility("default")]] void refuse_call(const char* name, const char* kind);
}  // namespace kbench::stand_in

// A function that may be named freely, and that ends the recording if it is called.
#define KBENCH_UNSUPPORTED(Result, name, kind)    \
  template <class... Arguments>                   \
  Result name(Arguments&&...) {                   \
    ::kbench::stand_in::refuse_call(#name, kind); \
  }
