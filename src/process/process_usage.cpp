#include "process_usage.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace kbench {
namespace {

// The fields of /proc/PID/stat after the command's name, which may hold spaces.
std::vector<std::string> stat_fields(const std::filesystem::path& process) {
  std::string line;
  std::getline(std::ifstream(process / "stat"), line);
  const std::size_t name_end = line.rfind(')');
  if (name_end == std::string::npos) return {};
  std::istringstream rest(line.substr(name_end + 1));
  return {std::istream_iterator<std::string>(rest), {}};
}

}  // namespace

ProcessUsage group_usage(pid_t group) {
  constexpr std::size_t kGroup = 2, kFirstTime = 11, kLastTime = 14, kResidentPages = 21;
  ProcessUsage usage;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error), end; !error && entry != end;
       entry.increment(error)) {
    const auto pid = static_cast<pid_t>(std::atol(entry->path().filename().c_str()));
    if (pid == 0 || getpgid(pid) != group) continue;
    const std::vector<std::string> fields = stat_fields(entry->path());
    if (fields.size() <= kResidentPages || std::stol(fields[kGroup]) != group) continue;
    for (std::size_t i = kFirstTime; i <= kLastTime; ++i) {
      usage.cpu_seconds += std::stod(fields[i]) / static_cast<double>(sysconf(_SC_CLK_TCK));
    }
    usage.resident_bytes += std::stoul(fields[kResidentPages]) * sysconf(_SC_PAGESIZE);
  }
  return usage;
}

double own_cpu_seconds() {
  double seconds = 0;
  for (const int who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
      seconds += static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
    }
  }
  return seconds;
}

std::size_t usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) != 0) return 1;
  return static_cast<std::size_t>(std::max(1, CPU_COUNT(&cores)));
}

}  // namespace kbench
