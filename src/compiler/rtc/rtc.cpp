#include "rtc.h"

#include <fmt/format.h>
#include <link.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "tables.h"

namespace kbench {

std::string with_gpu_prelude(const std::vector<std::string>& files,
                             const Translation& translation) {
  std::string text = fmt::format("#line 1 \"<prelude>\"\n#define KBENCH_WAVE_SIZE {}\n",
                                 translation.target.wave_size);
  for (const std::string& file : files) text += compiler_device_code(file);
  text += compiler_device_code("portable.h");
  for (const auto& [name, value] : translation.defines) {
    text += fmt::format("#undef {0}\n#define {0} {1}\n", name, value);
  }
  return text + translation.source;
}

bool has_option(const Translation& translation, std::string_view option) {
  const std::vector<std::string>& options = translation.options;
  return std::find(options.begin(), options.end(), option) != options.end();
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

std::string folder_from_environment(const char* variable, const std::string& suffix) {
  const char* value = std::getenv(variable);
  return value == nullptr || *value == '\0' ? "" : value + suffix;
}

}  // namespace kbench
