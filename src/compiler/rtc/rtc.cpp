#include "rtc.h"

#include <fmt/format.h>
#include <link.h>

#include <filesystem>

#include "machine/reading.h"
#include "object/tables.h"

namespace kbench {
namespace {

// These come first, since the prelude's macros would change them. They define some integer types
// in ways of their own, which is why those go by other names meanwhile.
std::string toolkit_includes(const std::vector<std::string>& headers) {
  std::string text = "#include <cuda_bf16.h>\n#include <cuda_fp16.h>\n";
  std::string after;
  for (const char* type :
       {"intptr_t", "intmax_t", "int_least64_t", "int_fast16_t", "int_fast32_t", "int_fast64_t"}) {
    text += fmt::format("#define {0} kbench_{0}\n#define u{0} kbench_u{0}\n", type);
    after += fmt::format("#undef {0}\n#undef u{0}\n", type);
  }
  for (const std::string& header : headers) {
    const bool is_guess = header.starts_with("cub/block/") || header.starts_with("cub/warp/");
    text += is_guess ? fmt::format("#if __has_include(<{0}>)\n#include <{0}>\n#endif\n", header)
                     : fmt::format("#include <{}>\n", header);
  }
  return text + after;
}

}  // namespace

std::string with_gpu_prelude(const std::vector<std::string>& files,
                             const Translation& translation) {
  std::string text = fmt::format("#line 1 \"<prelude>\"\n#define KBENCH_WAVE_SIZE {}\n",
                                 translation.target.wave_size);
  if (!translation.headers.toolkit.empty()) text += toolkit_includes(translation.headers.toolkit);
  if (translation.headers.machine) text += machine_prelude(translation);
  for (const std::string& file : files) text += compiler_device_code(file);
  text += compiler_device_code("portable.h");
  for (const std::string& file : translation.headers.own) text += compiler_device_code(file);
  for (const auto& [name, value] : translation.defines) {
    text += fmt::format("#undef {0}\n#define {0} {1}\n", name, value);
  }
  return text + translation.source;
}

Translated with_resources(Translated translated, FindResources* find) {
  if (translated.binary.empty()) return translated;
  const ElfFile code(translated.binary);
  for (std::size_t i = 0; i < translated.symbols.size(); ++i) {
    std::optional<KernelResources> resources = find(code, translated.log, translated.symbols[i]);
    if (!resources) return {.log = query_file({true, i}) + ":1: error: not a __global__ function"};
    translated.resources.push_back(std::move(*resources));
  }
  return translated;
}

std::string folder_of_loaded(std::string_view name) {
  struct Search {
    std::string_view name;
    std::string folder;
  } search{name, ""};
  const auto visit = [](dl_phdr_info* library, std::size_t, void* data) {
    Search& wanted = *static_cast<Search*>(data);
    const std::filesystem::path path = library->dlpi_name;
    if (!path.filename().string().starts_with(wanted.name)) return 0;
    wanted.folder = path.parent_path();
    return 1;
  };
  dl_iterate_phdr(visit, &search);
  return search.folder;
}

}  // namespace kbench
