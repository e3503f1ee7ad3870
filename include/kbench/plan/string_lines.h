#pragma once

#include <map>
#include <string>
#include <vector>

#include "kbench/core/error.h"

namespace kbench {

// The C++ in a module's strings is compiled under made-up file names, so that equal text shares the
// cache. This traces their lines back to the module's own.
struct StringLines {
  // Gives the made-up name of a string whose lines lie at these of the module.
  std::string add(std::vector<int> module_lines);

  [[nodiscard]] Location traced(const Location& where) const;
  [[nodiscard]] std::string traced(const std::string& message) const;

  std::string module_path;
  std::map<std::string, std::vector<int>> lines;  // By made-up name.
};

}  // namespace kbench
