#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace kbench::build {

// The folders of the real headers. Each is empty where this machine has none.
struct RealFolders {
  std::string torch, python, cuda, hip;
};

const RealFolders& real_folders();

bool is_torch_header(std::string_view name);
bool has_header(const std::string& folder, std::string_view name);

// Gives the one line that takes an include's place, or nothing to leave it as it is.
using IncludeRule = std::function<std::optional<std::string>(const std::string& header)>;
std::string with_includes(std::string_view source, const IncludeRule& rule);

// The rule for compiling against the stand-in. A header that exists nowhere becomes an #error.
std::optional<std::string> stand_in_include(const std::string& header);

// If this is the message of the #error for a library that kbench cannot record, its header.
std::optional<std::string> lacking_header(std::string_view message);

}  // namespace kbench::build
