#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "kbench/compiler/compiler.h"
#include "kbench/kernel/scanner.h"
#include "machine/machine_headers.h"

// Headers that are read only for a source that uses them, since they take time to compile.
namespace kbench {

// Whose headers hipRTC reads. The other compilers have only the first.
enum class Route {
  supplied,    // Its built-in one and kbench's, which is the quickest.
  machine,     // The machine's, but for kbench's cooperative groups, which have more of CUDA's.
  hips_groups  // The machine's, with HIP's cooperative groups.
};

struct Headers {
  std::vector<std::string> toolkit;  // NVIDIA's, as in an #include.
  std::vector<std::string> own;      // Files below device_code/.
  bool need_half = false;
  // The first included header that this device does not have, and the first that it has in part.
  std::string absent;
  std::string partial;

  // The rest is for AMD. This is unset on the supplied route.
  std::optional<MachineHeaders> machine;
  std::map<std::string, std::string> real;  // What the machine has, by the name that is included.
  std::set<std::string> uninstalled;        // Of AMD's libraries.
  std::vector<std::string> implied;         // Read before the source, on the machine's routes.
};

// A source that includes a library which the machine has never gets the supplied route.
Headers headers_for(const CompileRequest& request, const ScannedText& source, Route route);

// What to do to get that header for AMD GPUs, or nothing if it is of no library of theirs.
std::string how_to_install(std::string_view header);

// Whether a file of any form may include it.
bool is_library_header(std::string_view header);

}  // namespace kbench
