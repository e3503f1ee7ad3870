#pragma once

#include <cstdint>
#include <optional>

#include "kbench/core/dtype.h"
#include "kbench/core/expression.h"

namespace kbench {

// Unset for a fraction, and beyond 64 bits.
std::optional<std::int64_t> whole_number(const Value& value);

// The value's bytes as that type, in the low end. Unset if it does not fit.
std::optional<std::uint64_t> scalar_bits(const Value& value, DType type);

}  // namespace kbench
