#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kbench/compiler/compiler.h"
#include "kbench/kernel/scanner.h"

// Headers that are read only for a source that uses them, since they take time to compile.
namespace kbench {

struct Headers {
  std::vector<std::string> toolkit;  // NVIDIA's, as in an #include.
  std::vector<std::string> own;      // Files below device_code/.
  bool need_half = false;
  // The first included header that this device does not have, and the first that it has in part.
  std::string absent;
  std::string partial;
};

Headers headers_for(const CompileRequest& request, const ScannedText& source);

// Whether a file of any form may include it.
bool is_library_header(std::string_view header);

}  // namespace kbench
