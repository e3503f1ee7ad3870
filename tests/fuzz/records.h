#pragma once

#include <string_view>

namespace kbench::fuzz {

// Reads lines that host code could have sent, and checks the plan that comes of them.
void record(std::string_view bytes);

}  // namespace kbench::fuzz
