#include "file_access.h"

#include <dirent.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <memory>

#include "call_filter.h"
#include "kbench/core/file_descriptor.h"

namespace kbench {
namespace {

// The call filter has refused every kind of change already.
constexpr std::uint64_t kReading = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;

// A link is passed over: what it leads to decides.
void allow_reading(const FileDescriptor& rules, const std::string& path) {
  const FileDescriptor file(open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
  struct stat status {};
  if (fstat(file.get(), &status) != 0 || S_ISLNK(status.st_mode)) return;
  const landlock_path_beneath_attr rule{
      S_ISDIR(status.st_mode) ? kReading : LANDLOCK_ACCESS_FS_READ_FILE, file.get()};
  syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
}

}  // namespace

bool allow_only_ordinary_files() {
  const landlock_ruleset_attr handled{kReading};
  const FileDescriptor rules(
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof(handled), 0)));
  if (!rules.is_open()) return false;

  const std::unique_ptr<DIR, int (*)(DIR*)> root(opendir("/"), closedir);
  check_confinement(root != nullptr, "Landlock");
  while (const dirent* entry = readdir(root.get())) {
    const std::string name = entry->d_name;
    if (name != "." && name != ".." && name != "dev" && name != "proc" && name != "sys") {
      allow_reading(rules, "/" + name);
    }
  }
  for (const char* path :
       {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom", "/dev/shm", "/proc/self/.",
        "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system", "/sys/fs/cgroup"}) {
    allow_reading(rules, path);
  }
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  const bool restricted = syscall(SYS_landlock_restrict_self, rules.get(), 0) == 0;
  check_confinement(restricted, "Landlock");
  return true;
}

}  // namespace kbench
