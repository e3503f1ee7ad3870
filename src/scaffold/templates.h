#pragma once

#include <string_view>
#include <vector>

namespace kbench {

// The files of templates/, which the build embeds.
std::vector<std::string_view> template_file_names();
std::string_view template_file(std::string_view name);

}  // namespace kbench
