#include "kbench/process/process_usage.h"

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

constexpr std::size_t kGroup = 2, kFirstTime = 11, kLastTime = 14, kThreads = 17,
                      kResidentPages = 21;

// The fields of /proc/PID/stat after the command's name, which may hold spaces.
std::vector<std::string> stat_fields(const std::filesystem::path& process) {
  std::string line;
  std::getline(std::ifstream(process / "stat"), line);
  const std::size_t name_end = line.rfind(')');
  if (name_end == std::string::npos) return {};
  std::istringstream rest(line.substr(name_end + 1));
  return {std::istream_iterator<std::string>(rest), {}};
}

double cpu_seconds_in(const std::vector<std::string>& fields) {
  double ticks = 0;
  for (std::size_t i = kFirstTime; i <= kLastTime; ++i) ticks += std::stod(fields[i]);
  return ticks / static_cast<double>(sysconf(_SC_CLK_TCK));
}

}  // namespace

ProcessUsage group_usage(pid_t group) {
  ProcessUsage usage;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error), end; !error && entry != end;
       entry.increment(error)) {
    const auto pid = static_cast<pid_t>(std::atol(entry->path().filename().c_str()));
    if (pid == 0 || getpgid(pid) != group) continue;
    const std::vector<std::string> fields = stat_fields(entry->path());
    if (fields.size() <= kResidentPages || std::stol(fields[kGroup]) != group) continue;
    usage.cpu_seconds += cpu_seconds_in(fields);
    usage.resident_bytes += std::stoul(fields[kResidentPages]) * sysconf(_SC_PAGESIZE);
    if (fields[0] == "T") usage.stopped.push_back(pid);
  }
  return usage;
}

ProcessState process_state(pid_t process) {
  const std::vector<std::string> fields = stat_fields("/proc/" + std::to_string(process));
  if (fields.size() <= kThreads) return {};
  const long threads = std::stol(fields[kThreads]);
  return {cpu_seconds_in(fields), threads, fields[0] == "S", fields[0] == "Z" && threads <= 1,
          fields[0] == "T"};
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
