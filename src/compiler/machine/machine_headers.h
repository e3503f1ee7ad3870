#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kbench/compiler/compiler.h"

// The real headers that hipRTC reads for a file that needs more than kbench supplies.
namespace kbench {

struct MachineHeaders {
  // Those among the --include folders and ROCm's that hold one of AMD's libraries.
  std::vector<std::string> library_folders;
  std::vector<std::string> other_folders;  // The rest of the --include folders.
  // clang's own headers, if they and HIP's are there for this hipRTC. Without them, its built-in
  // header stands in for HIP's.
  std::string clang_folder;

  [[nodiscard]] bool has_hip() const { return !clang_folder.empty(); }
  [[nodiscard]] bool has_library_header(std::string_view header) const;
  // With the C++ library that g++ uses, in the order of the search. Throws MachineError if there is
  // no g++.
  [[nodiscard]] std::vector<std::string> search_path() const;
};

MachineHeaders find_machine_headers(const CompileRequest& request);

}  // namespace kbench
