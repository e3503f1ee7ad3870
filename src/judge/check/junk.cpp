#include "junk.h"

namespace kbench {
namespace {

JunkValues junk_values(DType type) {
  if (is_floating(type)) return info_of(type).junk;
  const std::size_t unused = 64 - 8 * size_of(type);
  return {0xa5a5a5a5a5a5a5a5 >> unused, 0x5a5a5a5a5a5a5a5aU >> unused,
          0x3c3c3c3c3c3c3c3cU >> unused};
}

std::uint64_t junk_element(DType type, int sample) {
  const JunkValues values = junk_values(type);
  const std::uint64_t sign = std::uint64_t{1} << (8 * size_of(type) - 1);
  if (sample % 2 == 0) return values.nan;
  return sample % 4 == 1 ? values.large : values.large | sign;
}

std::uint64_t repeated(std::uint64_t element, DType type) {
  for (std::size_t bits = 8 * size_of(type); bits < 64; bits *= 2) element |= element << bits;
  return element;
}

}  // namespace

std::uint64_t junk_pattern(DType type, int sample) {
  return repeated(junk_element(type, sample), type);
}

std::uint64_t guard_pattern(DType type, int sample, std::size_t buffer) {
  const std::uint64_t element =
      sample % 4 == 2 ? junk_values(type).small : junk_element(type, sample);
  return repeated(element ^ (1 + (buffer + static_cast<std::size_t>(sample / 4)) % 15), type);
}

}  // namespace kbench
