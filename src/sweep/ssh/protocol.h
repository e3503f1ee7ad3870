#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "kbench/process/wire.h"
#include "kbench/session/session.h"

// What kbench says to the kbench on another machine. That one first prints its introduction, as a
// line of text. It is then sent a DeviceRequest, which a DeviceGreeting answers, and any number of
// RemoteOrders, one at a time. Each of these is a frame. While the caller waits it also sends empty
// frames, which say that it is still there.
namespace kbench {

inline constexpr std::string_view kIntroductionStart = "kbench-remote-end: ";

// Raise the protocol's number with any change to the records that travel.
inline std::string introduction() { return "kbench " + kbench_version() + " (protocol 4)"; }

struct RemoteTask {
  std::string id;
  std::string config_path;  // Empty for a problem that was not imported.
  std::vector<std::string> warnings;
  std::string error;  // Of a broken one, whose files are not sent.
  bool blames_machine = false;
};

struct RemoteJob {
  std::size_t task = 0;  // These two count in the order's lists.
  std::size_t settings = 0;
  std::string kernel;
  std::optional<std::string> kernel_text;
  std::vector<std::string> paths;  // Those that reading the kernel looks at.
};

struct RemoteOrder {
  std::vector<RemoteTask> tasks;
  std::vector<Settings> settings;
  std::vector<RemoteJob> jobs;
  FileCopies task_files;
  FileCopies kernel_files;
};

struct RemoteResult {
  std::size_t job = 0;
  Result result;
  std::map<std::string, std::string> versions;
};

struct RemoteProgress {
  std::string doing;
};

struct RemoteOutput {
  std::string text;
};

using RemoteReply = std::variant<RemoteResult, RemoteProgress, RemoteOutput>;

// Reads every file that the jobs need, each once.
RemoteOrder order_of_jobs(std::span<const Job> jobs);
// The same jobs again, which read nothing but the order. It must outlive them.
std::vector<Job> jobs_of_order(const RemoteOrder& order);

}  // namespace kbench
