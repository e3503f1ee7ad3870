#pragma once

#include "edits.h"

namespace kbench::split {

// Turns each `k<<<grid, block>>>(x)` into `(_K(grid, block),k(x))`, in which the arguments keep
// their columns. _K is in the stand-in's <kbench/launch.h>.
void rewrite_launches(const CodeTokens& code, Edits& edits);

}  // namespace kbench::split
