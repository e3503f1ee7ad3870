#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kbench/compiler/compiler.h"
#include "kbench/record/uncounted.h"

namespace kbench {

struct SourceUnit {
  std::string source;                        // As KernelFile::source.
  bool may_have_device_code = true;          // At most one unit of an extension may.
  std::vector<std::string> include_folders;  // As KernelFile::include_folders.
};

struct ExtensionSource {
  std::string name;  // TORCH_EXTENSION_NAME.
  std::vector<SourceUnit> units;
  bool is_launcher =
      false;  // Its extern "C" host functions are bound, as pybind11 would bind them.
  Defines defines;
  // Options of compiler/options.h, and flags for nvcc or hipcc, of which most change nothing.
  std::vector<std::string> options;
};

// Host code and device code, compiled apart.
struct Extension {
  // Where something lies in the host half, and its index in the CodeObject.
  struct Symbol {
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
    std::size_t index = 0;
  };

  std::optional<Failure> failure;  // A compile_error, or unsupported.
  std::vector<Diagnostic> diagnostics;
  std::string host_half;  // A shared library, for the stand-in's runtime to load.
  CodeObject code;        // With no binary if there is no kernel.
  std::vector<Symbol> kernels;
  std::vector<Symbol> globals;
  // Of each bound function, by its bound name, as far as the source tells.
  std::map<std::string, std::vector<std::string>> parameter_names;
  // Where the host half's code changes line, by offset. Code that is not the user's has line 0.
  std::map<std::uint64_t, Location> lines;
};

// Throws only MachineError.
Extension build_extension(const ExtensionSource& source, const Target& target,
                          const Uncounted& uncounted);

// The user's line at the first of these return addresses in the host half that has one.
std::optional<Location> locate(const Extension& extension, std::span<const std::uint64_t> offsets);

}  // namespace kbench
