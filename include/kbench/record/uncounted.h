#pragma once

#include <functional>

namespace kbench {

// Runs work that no candidate answers for, and so keeps its time out of --timeout.
using Uncounted = std::function<void(const std::function<void()>& work)>;

}  // namespace kbench
