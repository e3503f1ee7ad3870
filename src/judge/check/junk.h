#pragma once

#include <cstdint>

#include "kbench/core/dtype.h"

// Each pattern is 8 bytes that repeat one element, and changes from sample to sample.
namespace kbench {

// NaN and large finite values of either sign in turn, since fmaxf and fminf swallow NaN.
std::uint64_t junk_pattern(DType type, int sample);

// Like junk, so that a stray read spoils the result, but at times a small value, which a stray
// addition changes. It differs between buffers, so that copying one band to another shows.
std::uint64_t guard_pattern(DType type, int sample, std::size_t buffer);

}  // namespace kbench
