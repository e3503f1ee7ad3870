#pragma once

#include <c10/core/DispatchKey.h>

namespace kbench {

// LibTorch leaves this key free. Its fallback sees each operator that the reference calls, whole.
inline constexpr c10::DispatchKey kJitterKey = c10::DispatchKey::DeferredInit;

}  // namespace kbench
