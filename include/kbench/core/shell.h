#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kbench {

// The text as one word of a POSIX shell's command line, quoted only if it must be.
std::string shell_word(std::string_view text);
// The words as one command line.
std::string shell_line(const std::vector<std::string>& words);

}  // namespace kbench
