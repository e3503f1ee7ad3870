#include "kbench/compiler/comgr.h"

#include <filesystem>

#include "kbench/compiler/compiler.h"

namespace kbench {

std::optional<SharedLibrary> open_comgr() {
  return SharedLibrary::open(
      {"libamd_comgr.so.4", "libamd_comgr.so.3", "libamd_comgr.so.2", "libamd_comgr.so"},
      {std::filesystem::path(describe_compiler(Platform::amd).path).parent_path()});
}

}  // namespace kbench
