#include "kbench/report/destinations.h"

#include <filesystem>
#include <map>
#include <set>

#include "kbench/core/error.h"

namespace kbench {
namespace {

// The same however the path is spelled.
std::filesystem::path report_place(const std::string& path) {
  std::error_code error;
  const std::filesystem::path absolute = std::filesystem::absolute(path, error);
  const std::filesystem::path real = std::filesystem::weakly_canonical(absolute, error);
  return error ? absolute : real;
}

}  // namespace

std::vector<std::string> distinct_runs(const std::vector<std::string>& runs) {
  std::set<std::filesystem::path> seen;
  std::vector<std::string> distinct;
  for (const std::string& run : runs) {
    if (seen.insert(report_place(run)).second) distinct.push_back(run);
  }
  return distinct;
}

void check_destinations(const std::vector<std::string>& runs, const std::vector<Destination>& files,
                        const std::string& arena) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  std::map<fs::path, std::string> taken;
  for (const std::string& run : runs) {
    taken.emplace(report_place(run), "a run to be read");
  }
  for (const Destination& file : files) {
    if (file.path.empty()) continue;
    if (file.path != "-" && fs::is_directory(file.path, ignored)) {
      throw InputError({file.path}, file.flag + " needs a file, not a folder");
    }
    const auto [user, is_free] = taken.emplace(report_place(file.path), file.flag);
    if (!is_free) {
      throw InputError({file.path}, file.flag + " cannot go to the same place as " + user->second);
    }
  }
  // The arena would count whatever results are there already.
  if (fs::exists(arena, ignored) &&
      !(fs::is_directory(arena, ignored) && fs::is_empty(arena, ignored))) {
    throw InputError({arena}, "--arena needs a new or empty folder");
  }
}

}  // namespace kbench
