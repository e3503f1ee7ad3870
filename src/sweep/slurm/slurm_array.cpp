#include "slurm_array.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <sstream>

#include "kbench/core/error.h"
#include "kbench/process/program.h"

namespace kbench {
namespace {

// The user's defaults for squeue and scancel are filters, which could hide the array from them.
// With SBATCH_WAIT, sbatch would give the array's id only once the array has ended.
Environment slurm_environment() {
  Environment environment = own_environment();
  std::erase_if(environment, [](const auto& variable) {
    return variable.first.starts_with("SQUEUE_") || variable.first.starts_with("SCANCEL_") ||
           variable.first == "SBATCH_WAIT";
  });
  return environment;
}

[[noreturn]] void throw_slurm_failure(const std::string& tool, const CapturedRun& run) {
  throw MachineError(
      fmt::format("{} failed: {}", tool, run.log.substr(0, run.log.find_last_not_of('\n') + 1)));
}

}  // namespace

SlurmArray::SlurmArray(const std::set<int>& indices, const std::vector<std::string>& sbatch_options,
                       const std::string& script) {
  const int first = *indices.begin();
  const int last = *indices.rbegin();
  std::vector<std::string> command{"sbatch", "--parsable",
                                   last - first + 1 == std::ssize(indices)
                                       ? fmt::format("--array={}-{}", first, last)
                                       : fmt::format("--array={}", fmt::join(indices, ","))};
  for (const std::string& option : sbatch_options) {
    // It would hide the id, and what sbatch prints is not shown anyway.
    if (!std::string_view("--quiet").starts_with(option)) command.push_back(option);
  }
  // Were Ctrl-C to reach sbatch, there could be an array whose id nobody knows.
  const CapturedRun run = run_captured(command, script, slurm_environment(), ProcessGroup::own);
  if (run.exit_code != 0) throw_slurm_failure("sbatch", run);

  // "ID" or "ID;CLUSTER", among whatever a site's wrapper prints.
  std::istringstream lines(run.output);
  for (std::string line; std::getline(lines, line);) {
    const std::string id = line.substr(0, line.find(';'));
    if (id.empty() || id.find_first_not_of("0123456789") != std::string::npos) continue;
    id_ = id;
    cluster_ = line.substr(std::min(line.size(), id.size() + 1));
  }
  if (id_.empty()) throw MachineError("sbatch gave no job id: " + run.output + run.log);
}

std::vector<std::string> SlurmArray::on_cluster(std::vector<std::string> command) const {
  if (!cluster_.empty()) command.insert(command.begin() + 1, "--clusters=" + cluster_);
  return command;
}

std::set<int> SlurmArray::queued() const {
  const CapturedRun run = run_captured(
      on_cluster({"squeue", "--noheader", "--all", "--array", "--format=%K", "--jobs=" + id_}), "",
      slurm_environment());
  // Slurm forgets a job some minutes after its end.
  if (run.exit_code != 0 && run.log.find("Invalid job id") == std::string::npos) {
    throw_slurm_failure("squeue", run);
  }
  std::set<int> indices;
  std::istringstream lines(run.output);
  for (std::string line; std::getline(lines, line);) {
    int index = 0;
    if (std::from_chars(line.data(), line.data() + line.size(), index).ec == std::errc{}) {
      indices.insert(index);
    }
  }
  return indices;
}

void SlurmArray::cancel() const {
  const CapturedRun run =
      run_captured(on_cluster({"scancel", id_}), "", slurm_environment(), ProcessGroup::own);
  if (run.exit_code != 0) throw_slurm_failure("scancel " + id_, run);
}

}  // namespace kbench
