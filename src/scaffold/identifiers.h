#pragma once

#include <set>
#include <string>

namespace kbench {

// Hands out distinct names that device code can declare on every compiler.
class Identifiers {
 public:
  // `wanted` itself if it will do, and otherwise something close to it.
  std::string claim(std::string wanted);

 private:
  std::set<std::string> claimed_;
};

}  // namespace kbench
