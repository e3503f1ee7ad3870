#include "kbench/compiler/disk_cache.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "kbench/core/error.h"
#include "kbench/core/files.h"
#include "kbench/core/hash.h"
#include "text.h"

namespace kbench {
namespace {

namespace fs = std::filesystem;

// Keys spread evenly over this many folders. Each keeps to its share of the size, so that a store
// looks at a few files only, and no process needs a lock or an index.
constexpr std::uintmax_t kCacheFolders = 256;
constexpr std::uintmax_t kDefaultMegabytes = 1024;

// The key is sealed in too, so that an entry under another's name is also a miss.
std::string seal_of(const std::string& key, std::string_view bytes) {
  return sha256(key + std::string(bytes));
}

void evict_least_recent(const fs::path& folder, std::uintmax_t most_bytes) {
  struct Entry {
    fs::file_time_type used;
    std::uintmax_t bytes;
    fs::path path;
  };
  std::vector<Entry> entries;
  std::error_code error;
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    const std::uintmax_t bytes = file.file_size(error);
    if (!error) entries.push_back({file.last_write_time(error), bytes, file.path()});
  }
  std::ranges::sort(entries, std::greater(), &Entry::used);
  std::uintmax_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.bytes;
    if (total > most_bytes) fs::remove(entry.path, error);
  }
}

}  // namespace

std::optional<DiskCache> DiskCache::of_user() {
  const std::string size = from_environment("KBENCH_CACHE_MB");
  const std::uintmax_t megabytes =
      size.empty() ? kDefaultMegabytes : std::strtoul(size.c_str(), nullptr, 10);
  fs::path home = from_environment("XDG_CACHE_HOME");
  if (!home.is_absolute()) home = fs::path(from_environment("HOME")) / ".cache";
  if (megabytes == 0 || !home.is_absolute()) return std::nullopt;
  return DiskCache(home / "kbench", std::min<std::uintmax_t>(megabytes, 1U << 30) << 20);
}

fs::path DiskCache::path_of(const std::string& key) const {
  return folder_ / key.substr(0, 2) / key.substr(2);
}

std::optional<std::string> DiskCache::find(const std::string& key) const {
  const fs::path path = path_of(key);
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return std::nullopt;
  try {
    const std::string entry = read_bytes(path, most_bytes_ / kCacheFolders);
    std::string bytes = entry.substr(std::min(entry.size(), key.size()));
    if (!entry.starts_with(seal_of(key, bytes))) return std::nullopt;
    fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
    return bytes;
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

void DiskCache::store(const std::string& key, std::string_view bytes) const {
  const std::uintmax_t share = most_bytes_ / kCacheFolders;
  if (key.size() + bytes.size() > share) return;
  try {
    write_atomically(path_of(key), seal_of(key, bytes) + std::string(bytes));
    evict_least_recent(path_of(key).parent_path(), share);
  } catch (const std::runtime_error&) {
    return;  // A full or read-only disk only makes the next run slower.
  }
}

}  // namespace kbench
