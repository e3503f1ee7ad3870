#pragma once

#include <optional>

#include "draft.h"

// What clang takes, and g++ or NVRTC only in other words. Each gives nothing unless an error calls
// for it.
namespace kbench {

// No kernel can call them, and they may share a signature with a __device__ function.
std::optional<CompileRequest> without_host_functions(const Draft& draft);

// Makes `static_assert(false)` fail only where its template is instantiated (CWG 2518).
std::optional<CompileRequest> with_deferred_assertions(const Draft& draft);

}  // namespace kbench
