#include "kbench/results/file_claims.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <vector>

#include "kbench/results/result_folder.h"

namespace kbench {
namespace {

namespace fs = std::filesystem;

constexpr int kMostLinks = 40;  // Where Linux gives up too.

// A file that exists also has a number, which its hard links share.
std::vector<std::string> names_of_place(const fs::path& place) {
  struct stat status {};
  if (stat(place.c_str(), &status) != 0) return {place};
  return {place, fmt::format("{}:{}", status.st_dev, status.st_ino)};
}

[[noreturn]] void throw_clash(const std::string& path, const std::string& flag,
                              const std::string& user) {
  throw OutputClash(
      {path},
      fmt::format("{} cannot go to the same place as {}, which it would overwrite", flag, user));
}

}  // namespace

fs::path resolved_path(const fs::path& path) {
  std::error_code error;
  fs::path place = fs::absolute(path, error);
  // Writing through a broken link makes its target.
  for (int links = 0; links < kMostLinks; ++links) {
    if (fs::path real = fs::weakly_canonical(place, error); !error) place = std::move(real);
    const fs::path target = fs::read_symlink(place, error);
    if (error) break;
    place = place.parent_path() / target;
  }
  return place.has_filename() ? place : place.parent_path();
}

void FileClaims::reads(const std::string& path, const std::string& what) {
  if (path.empty() || !spellings_.insert(path).second) return;
  for (const std::string& name : names_of_place(resolved_path(path))) files_.emplace(name, what);
}

void FileClaims::reads_run(const std::string& path, const std::string& what) {
  if (path.empty()) return;
  reads(path, what);
  for (const fs::path& file : ResultFolder(path).files()) reads(file, what);
  runs_.emplace(resolved_path(path), what);
}

void FileClaims::writes(const std::string& path, const std::string& flag) {
  if (path.empty()) return;
  const fs::path place = resolved_path(path);
  for (const std::string& name : path == "-" ? std::vector{path} : names_of_place(place)) {
    const auto [user, is_free] = files_.emplace(name, flag);
    if (!is_free) throw_clash(path, flag, user->second);
  }
  if (path == "-") return;
  if (folders_.contains(place)) throw_clash(path, flag, folders_.at(place));
  for (const auto& [folder, user] : runs_) {
    if (ResultFolder(folder).owns(place)) throw_clash(path, flag, user);
  }
  writes_into(place.parent_path(), flag);
}

void FileClaims::writes_into(const std::string& folder, const std::string& flag) {
  if (folder.empty()) return;
  std::error_code ignored;
  for (fs::path place = resolved_path(folder);
       place.has_relative_path() && !fs::exists(place, ignored); place = place.parent_path()) {
    if (files_.contains(place)) throw_clash(folder, flag, files_.at(place));
    folders_.emplace(place, "a folder of " + flag);
  }
}

void FileClaims::writes_run(const std::string& folder, const std::string& flag) {
  if (folder.empty()) return;
  writes_into(folder, flag);
  // Its own files may be links to one another, as a tool that saves space makes them.
  const std::vector<fs::path> files = ResultFolder(folder).files();
  for (const fs::path& file : files) {
    for (const std::string& name : names_of_place(resolved_path(file))) {
      if (files_.contains(name)) throw_clash(file, flag, files_.at(name));
    }
  }
  for (const fs::path& file : files) reads(file, "a file of " + flag);
  runs_.emplace(resolved_path(folder), "a file of " + flag);
}

}  // namespace kbench
