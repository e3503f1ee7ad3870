#include "message_fields.h"

#include <boost/algorithm/hex.hpp>

#include "kbench/core/error.h"
#include "kbench/core/limits.h"

namespace kbench {
namespace {

Shape shape_in(const Json& list) {
  if (!list.is_array() || list.size() > limits::kRank) {
    throw InputError("a tensor has more than " + std::to_string(limits::kRank) + " axes");
  }
  Shape shape;
  for (const Json& size : list) shape.push_back(static_cast<std::int64_t>(count_in(size)));
  return shape;
}

}  // namespace

std::uint64_t count_in(const Json& value, std::uint64_t most) {
  if (!value.is_number_integer() || value.get<std::uint64_t>() > most) {
    throw InputError((value.is_number() ? value.dump() : value.type_name()) +
                     " is not a whole number from 0 to " + std::to_string(most));
  }
  return value.get<std::uint64_t>();
}

std::string bytes_in(const Json& hexadecimal) {
  try {
    return boost::algorithm::unhex(hexadecimal.get_ref<const std::string&>());
  } catch (const boost::algorithm::hex_decode_error&) {
    throw InputError("bytes are not in hexadecimal");
  }
}

std::optional<TensorLayout> layout_in(const Json& value) {
  const std::optional<DType> dtype = parse_dtype(value.at("dtype").get<std::string>());
  if (!dtype) return std::nullopt;
  TensorLayout layout{*dtype, shape_in(value.at("shape")), shape_in(value.at("strides"))};
  if (layout.shape.size() != layout.strides.size()) throw InputError("an axis has no stride");
  return layout;
}

std::string hexadecimal_of(std::string_view bytes) {
  std::string text;
  text.reserve(2 * bytes.size());
  boost::algorithm::hex_lower(bytes, std::back_inserter(text));
  return text;
}

}  // namespace kbench
