#include "folders.h"

#include <algorithm>

#include "kbench/core/ascii.h"
#include "kbench/core/error.h"
#include "kbench/core/files.h"
#include "kbench/core/limits.h"

namespace kbench::folders {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool is_present(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

void require_present(const std::string& path) {
  if (path.empty()) throw InputError("a path is empty");
  if (!is_present(path)) throw InputError({path}, "no such file or folder");
}

std::vector<fs::path> visible_entries(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    if (!entry->path().filename().string().starts_with('.')) entries.push_back(entry->path());
  }
  if (error) throw InputError({folder}, "cannot list this folder: " + error.message());
  std::sort(entries.begin(), entries.end());
  return entries;
}

std::optional<bool> mentions(const fs::path& file, std::string_view word) try {
  return read_text(file, limits::kSourceBytes).find(word) != std::string::npos;
} catch (const InputError&) {
  return std::nullopt;
}

std::string level_above(const fs::path& path) {
  std::error_code ignored;
  const std::string name = fs::absolute(path, ignored).lexically_normal().parent_path().filename();
  const std::string level = name.starts_with("level") ? name.substr(5) : "";
  return std::ranges::all_of(level, ascii::is_digit) ? level : "";
}

}  // namespace kbench::folders
