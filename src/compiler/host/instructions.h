#pragma once

#include <array>
#include <string>
#include <string_view>

namespace kbench::host {

// ThreadSanitizer's instrumentation is the one way to have g++ announce each volatile access. Its
// runtime is not used.
constexpr std::array kVolatileOptions{"-fsanitize=thread", "--param=tsan-distinguish-volatile=1",
                                      "--param=tsan-instrument-func-entry-exit=0"};

// Makes vector moves work at any address, as they do on an AMD GPU. Of the instrumentation, keeps
// only the calls for volatile accesses, and sends them to the prelude.
std::string adapt_instructions(std::string_view assembly);

}  // namespace kbench::host
