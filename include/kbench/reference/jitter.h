#pragma once

#include <cstdint>
#include <variant>

#include "kbench/reference/reference.h"

// Calls of a reference whose values are moved at random, which show what rounding can do to each
// element of its outputs.
namespace kbench {

// Every input and result is moved by up to `share` of itself. An output's element then moves by
// about that share of the terms that it was made from, however far those cancel.
struct ShareJitter {
  double share;
  double least;  // No value moves by less, since one so small may be flushed to zero.
};

// Every result is moved by a few roundings of its own type, and so are the inputs that are marked.
struct RoundingJitter {
  std::vector<bool> moves_input;
};

// Nothing is moved, and what the reference asks for in 16 bits it gets in fp32.
struct Unrounded {};

using Jitter = std::variant<ShareJitter, RoundingJitter, Unrounded>;

// Leaves the inputs as they are. Throws as Reference::call does.
std::unique_ptr<Outputs> call_with_jitter(Reference& reference, const Case& which,
                                          std::span<const TensorView> inputs, Widening widening,
                                          const Jitter& jitter, std::uint64_t seed);

}  // namespace kbench
