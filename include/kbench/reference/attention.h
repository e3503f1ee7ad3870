#pragma once

#include <functional>
#include <string>
#include <vector>

namespace kbench {

// Runs `work`, and names the back ends that LibTorch's attention chose meanwhile: "cudnn",
// "efficient", "flash" or "math", in that order. Watching slows every operator a little.
std::vector<std::string> attention_backends_of(const std::function<void()>& work);

}  // namespace kbench
