#include <algorithm>

#include "kbench/core/files.h"
#include "kbench/core/limits.h"
#include "kbench/importer/importer.h"
#include "kbench/task/discovery.h"

namespace kbench {
namespace {

namespace fs = std::filesystem;

// Where an AgentKernelArena task keeps its module.
constexpr const char* kArenaModuleFolder = "pytorch_code_module";

std::vector<fs::path> visible_entries(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (!entry.path().filename().string().starts_with('.')) entries.push_back(entry.path());
  }
  if (error) throw InputError({folder}, "cannot read this folder: " + error.message());
  std::sort(entries.begin(), entries.end());
  return entries;
}

// A folder's other Python files are never run, unless a problem imports them.
bool looks_like_problem(const fs::path& file) {
  if (file.extension() != ".py") return false;
  try {
    return read_text(file, limits::kSourceBytes).find("get_inputs") != std::string::npos;
  } catch (const InputError&) {
    return true;  // So that it is reported.
  }
}

std::optional<fs::path> arena_module(const fs::path& folder) {
  std::error_code ignored;
  if (!fs::exists(folder / kTaskConfigName, ignored) ||
      !fs::is_directory(folder / kArenaModuleFolder, ignored)) {
    return std::nullopt;
  }
  const std::vector<fs::path> files = visible_entries(folder / kArenaModuleFolder);
  const auto found = std::find_if(files.begin(), files.end(), looks_like_problem);
  return found == files.end() ? std::nullopt : std::optional(*found);
}

// `above` holds the real paths of the folders that lead here, which a link may return to.
void collect_sources(const fs::path& folder, const fs::path& name, std::vector<fs::path> above,
                     std::vector<ImportSource>& sources) {
  const fs::path real = fs::canonical(folder);
  if (std::find(above.begin(), above.end(), real) != above.end()) return;
  above.push_back(real);
  if (const auto file = arena_module(folder)) {
    return sources.push_back({*file, name.empty() ? real.filename() : name});
  }
  for (const fs::path& entry : visible_entries(folder)) {
    std::error_code ignored;
    if (fs::is_directory(entry, ignored)) {
      collect_sources(entry, name / entry.filename(), above, sources);
    } else if (looks_like_problem(entry)) {
      sources.push_back({entry, name / entry.stem()});
    }
  }
}

}  // namespace

std::vector<ImportSource> find_import_sources(const fs::path& path) {
  std::error_code ignored;
  if (!fs::exists(path, ignored)) throw InputError({path}, "there is no such file or folder");
  std::vector<ImportSource> sources;
  if (fs::is_directory(path, ignored)) {
    collect_sources(path, "", {}, sources);
  } else if (path.filename() == kTaskConfigName) {
    collect_sources(path.has_parent_path() ? path.parent_path() : ".", "", {}, sources);
  } else if (path.extension() == ".hip" || path.extension() == ".cu") {
    throw InputError({path},
                     "this is a kernel, and `import` takes PyTorch problems. To judge it, keep its "
                     "__global__ functions, replace the host wrapper with `#pragma kbench launch`, "
                     "and pass it to `kbench run --kernel`; docs/import.md has an example");
  } else if (path.extension() == ".py") {
    sources.push_back({path, path.stem()});
  }
  if (sources.empty()) {
    throw InputError({path}, "no problem here: a problem is a .py file that defines get_inputs()");
  }
  return sources;
}

}  // namespace kbench
