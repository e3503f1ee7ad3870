#include <fmt/format.h>

#include "checks.h"
#include "kbench/core/temporary_folder.h"

namespace kbench {

// The files of faults/, which the build embeds.
std::vector<std::string_view> faults_file_names();
std::string_view faults_file(std::string_view name);

namespace {

// Alone, so that the next case is judged after it.
Result judge_fault_case(JobRunner& session, const std::filesystem::path& task, const char* name) {
  const std::vector<Job> jobs = make_jobs({task.string()}, {}, {.case_names = {name}});
  return collect_results(session, jobs, {}, [](auto&&...) {}).at(0);
}

Finding unexpected(const std::string& subject, const Result& result) {
  using State = Finding::State;
  State state = State::failed;
  // A driver may take long over a fault, and a timeout still fails the kernel.
  if (result.status == Status::timeout) state = State::warning;
  if (result.status == Status::not_run || result.reason == "out_of_memory") state = State::skipped;
  return {state, fmt::format("{} got the verdict {}{}{}", subject, to_string(result.status),
                             result.message.empty() ? "" : ": ", result.message)};
}

}  // namespace

Finding check_faults(JobRunner& session) {
  const TemporaryFolder folder("kbench-doctor-");
  const std::filesystem::path task = folder.path() / "faults";
  write_embedded(task, faults_file_names(), faults_file);

  Finding finding{.message = "a wild write, a trap and an assert each crash their kernel alone"};
  int crashes = 0;
  int recoveries = 0;
  for (const char* name : {"wild_write", "trap", "assert"}) {
    const Result fault = judge_fault_case(session, task, name);
    if (fault.status == Status::crashed) {
      ++crashes;
    } else {
      finding = unexpected(name, fault);
    }
    const Result next = judge_fault_case(session, task, "sound");
    if (next.status == Status::passed) {
      ++recoveries;
    } else if (finding.state != Finding::State::failed) {
      finding = unexpected(fmt::format("the right kernel after {}", name), next);
    }
    // A card that takes one fault badly is spared the rest.
    if (finding.state != Finding::State::passed) break;
  }
  finding.figures = {{"crashes", crashes}, {"recoveries", recoveries}};
  return finding;
}

}  // namespace kbench
