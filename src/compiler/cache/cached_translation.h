#pragma once

#include "backend.h"

namespace kbench {

// What the backend gives, from the user's cache if it is there. Only successes are kept.
Translated translate_with_cache(const Backend& backend, const Translation& translation);

}  // namespace kbench
