#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>

#include "kbench/core/tensor.h"

// Reads the parts of a message that host code may have forged. These throw InputError, or one of
// the JSON library's exceptions.
namespace kbench {

using Json = nlohmann::json;

std::uint64_t count_in(const Json& value, std::uint64_t most = INT64_MAX);
std::string bytes_in(const Json& hexadecimal);
// From `dtype`, `shape` and `strides`. Unset if kbench has no such element type.
std::optional<TensorLayout> layout_in(const Json& value);

std::string hexadecimal_of(std::string_view bytes);

}  // namespace kbench
