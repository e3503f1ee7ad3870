#pragma once

#include <vector>

#include "kbench/kernel/scanner.h"

namespace kbench::split {

// The code of every #if branch, as one run of tokens whose brackets pair up. It lacks what is under
// `#if 0`, and the alternatives to a branch that leaves a bracket open.
struct Branches {
  explicit Branches(const ScannedText& source);

  std::vector<const Token*> code;
  // For each of the source's tokens that `code` lacks for this, where its #if is.
  std::vector<const Token*> left_out_at;
};

}  // namespace kbench::split
