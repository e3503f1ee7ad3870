#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace kbench {

struct TextSpan {
  std::size_t begin = 0;
  std::size_t end = 0;
};

// In order, with their quotes. One in triple quotes that never ends reaches the end of the text.
std::vector<TextSpan> python_strings(std::string_view text);

// `spans` are in order.
bool is_inside(std::size_t offset, const std::vector<TextSpan>& spans);

}  // namespace kbench
