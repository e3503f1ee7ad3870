#pragma once

#include "adapt/draft.h"

namespace kbench {

// Throws MissingFeature if the first error is about a name that the real C++ library has.
void check_for_missing_standard_name(const Draft& draft);

}  // namespace kbench
