#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kbench {

// A hash of the path and bytes of every header that `source` may lead a compiler to read, in any of
// these folders and on either side of any #if. So it changes too when a header appears or goes.
std::string fingerprint_of_headers(std::string_view source,
                                   const std::vector<std::string>& search_path);

}  // namespace kbench
