#pragma once

#include "../flags.h"

namespace kbench::build {

struct HostUnit {
  std::string_view source;  // As the user wrote it.
  std::string defines;      // From defining_text().
  std::string code;         // Its host half, with the includes as they were.
  std::string bindings;     // Those that kbench adds.
};

struct HostLibrary {
  std::string binary;              // Empty if the source is at fault.
  std::vector<std::string> files;  // For its line labels.
  std::vector<Diagnostic> errors;
  std::optional<std::size_t> refused_unit;  // Unset if it is the linker that refused.
};

// From the user's cache if it is there. Throws MachineError.
HostLibrary compile_host(const std::vector<HostUnit>& units, const Flags& flags,
                         const Target& target, const Uncounted& uncounted);

// Whether the C++ library or the stand-in's runtime will supply this to a host half.
bool is_supplied(const std::string& symbol);

}  // namespace kbench::build
