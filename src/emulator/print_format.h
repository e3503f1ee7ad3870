#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace kbench::emulator {

// Twice what a verdict shows, so that a message which is cut short here is reported as such.
constexpr std::size_t kLongestMessage = std::size_t{128} * 1024;

// What printf writes. `words` are the format and then the arguments, with each string in place and
// padded to whole words. None of it is trusted. A conversion that is unknown or lacks its argument
// is written as it stands.
std::string format_message(std::span<const std::uint64_t> words);

}  // namespace kbench::emulator
