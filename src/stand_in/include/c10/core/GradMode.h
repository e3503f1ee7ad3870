#pragma once

#include <c10/macros/Macros.h>

namespace c10 {
inline namespace kbench_stand_in {

// No gradient is ever kept, so these have nothing to change.
struct AutoGradMode {
  AutoGradMode(bool) {}
};

struct NoGradGuard : AutoGradMode {
  NoGradGuard() : AutoGradMode(false) {}
};

struct InferenceMode {
  InferenceMode(bool = true) {}
};

}  // namespace kbench_stand_in
}  // namespace c10
