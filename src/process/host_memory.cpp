#include "kbench/process/host_memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

namespace kbench {
namespace {

constexpr std::size_t kWidestMargin = std::size_t{256} << 20;

// The number after `key`, or with no key the number that the file starts with.
std::optional<std::size_t> number_in(const std::filesystem::path& path,
                                     const std::string& key = {}) {
  std::ifstream file(path);
  for (std::string word; !key.empty() && file >> word && word != key;) {
  }
  std::size_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

struct GroupFiles {
  const char* entry;  // What comes before the group's path in /proc/self/cgroup.
  const char* root;
  const char* limit;
  const char* usage;
  const char* reclaimable[2];
};

constexpr GroupFiles kGroupVersions[] = {
    {"0::", "/sys/fs/cgroup", "memory.max", "memory.current", {"inactive_file", "active_file"}},
    {":memory:",
     "/sys/fs/cgroup/memory",
     "memory.limit_in_bytes",
     "memory.usage_in_bytes",
     {"total_inactive_file", "total_active_file"}}};

void apply_limit(HostMemory& memory, std::size_t limit, std::size_t used) {
  memory.total = limit;
  memory.available = std::min(memory.available, limit - std::min(limit, used));
}

void apply_group_limit(HostMemory& memory, const GroupFiles& files,
                       const std::filesystem::path& folder) {
  const auto limit = number_in(folder / files.limit);
  if (!limit || *limit >= memory.total) return;
  std::size_t used = number_in(folder / files.usage).value_or(0);
  for (const char* key : files.reclaimable) {
    used -= std::min(used, number_in(folder / "memory.stat", key).value_or(0));
  }
  apply_limit(memory, *limit, used);
}

// Linux does not enforce this one, but leaves it to programs.
void apply_resident_limit(HostMemory& memory, pid_t process) {
  rlimit limit{};
  if (getrlimit(RLIMIT_RSS, &limit) != 0 || limit.rlim_cur >= memory.total) return;
  const std::string name = process == 0 ? "self" : std::to_string(process);
  apply_limit(memory, limit.rlim_cur,
              number_in("/proc/" + name + "/status", "VmRSS:").value_or(0) * 1024);
}

}  // namespace

HostMemory host_memory(pid_t process) {
  HostMemory memory;
  memory.total = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  const auto kibibytes = number_in("/proc/meminfo", "MemAvailable:");
  memory.available = kibibytes ? *kibibytes * 1024 : memory.total;

  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    for (const GroupFiles& files : kGroupVersions) {
      if (line.find(std::string(files.entry) + '/') == std::string::npos) continue;
      std::filesystem::path folder = files.root;
      apply_group_limit(memory, files, folder);
      for (const auto& part : std::filesystem::path(line.substr(line.find('/') + 1))) {
        apply_group_limit(memory, files, folder /= part);
      }
    }
  }
  apply_resident_limit(memory, process);
  memory.available -= std::min({memory.available, memory.total / 32, kWidestMargin});
  return memory;
}

}  // namespace kbench
