#include "slurm_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "kbench/core/error.h"
#include "kbench/core/shell.h"
#include "kbench/runner/flags.h"

namespace kbench {

bool add_sbatch_option(SlurmRequest& request, std::string_view text) {
  constexpr std::array kReserved{"array", "chdir", "error", "output", "wait", "wrap"};
  if (text.starts_with("--")) text.remove_prefix(2);
  const std::string_view name = text.substr(0, text.find('='));
  if (std::find(kReserved.begin(), kReserved.end(), name) != kReserved.end()) {
    throw InputError(fmt::format("kbench decides '{}' itself", name));
  }
  request.sbatch_options.push_back(fmt::format("--{}", text));
  return !name.empty() && !name.starts_with('-') && name.find(' ') == std::string_view::npos;
}

SlurmFiles::SlurmFiles(const SlurmSweep& sweep)
    : sweep_(sweep), logs_(sweep.folder.path() / "slurm") {
  // The logs' folder also stands for an array that still waits, and has written nothing.
  const bool is_free = sweep.resume || sweep.folder.shards().empty();
  if (is_free && (std::filesystem::create_directory(logs_) || sweep.resume)) return;
  throw InputError(
      {sweep.folder.path()},
      "the folder already holds a run; add --resume to go on with it, or choose another folder");
}

SlurmFiles::~SlurmFiles() {
  std::error_code not_empty;
  std::filesystem::remove(logs_, not_empty);
}

std::string SlurmFiles::script(int shard_count) const {
  std::vector<std::string> command{std::filesystem::read_symlink("/proc/self/exe"), "run",
                                   "--resume"};
  append_flag(command, "--output", sweep_.folder.path());
  return fmt::format(
      "#!/bin/sh\n"
      "stem={}/\"$SLURM_ARRAY_JOB_ID-$SLURM_ARRAY_TASK_ID\"\n"
      "exec >>\"$stem.log\" 2>&1\n"
      "cd {} && {} --shard \"$SLURM_ARRAY_TASK_ID/{}\" {}\n"
      "code=$?\n"
      "[ $code -gt 128 ] || echo $code >\"$stem.exit\"\n"
      "[ $code -le 1 ] || exit $code\n",  // A wrong kernel is no failure of the job.
      shell_word(std::filesystem::absolute(logs_).string()),
      shell_word(std::filesystem::current_path().string()), shell_line(command), shard_count,
      shell_line(sweep_.arguments));
}

std::vector<std::string> SlurmFiles::sbatch_options() const {
  std::vector<std::string> options{"--job-name=kbench", "--open-mode=append"};
  const std::vector<std::string>& users = sweep_.request.sbatch_options;
  options.insert(options.end(), users.begin(), users.end());
  // Slurm's own remarks, as on a time limit, join the script's log. But it reads % and \ in a path,
  // and in the working folder, as a pattern, and a job whose log it cannot open never starts.
  const std::string folder = std::filesystem::absolute(logs_);
  const bool is_literal = folder.find_first_of("%\\") == std::string::npos;
  const std::string log = is_literal ? folder + "/%A-%a.log" : "/dev/null";
  options.insert(options.end(), {"--output=" + log, "--error=" + log});
  return options;
}

std::optional<int> SlurmFiles::exit_code(const std::string& array, int shard) const {
  int code = 0;
  if (std::ifstream(logs_ / fmt::format("{}-{}.exit", array, shard)) >> code) return code;
  return std::nullopt;
}

std::string SlurmFiles::last_words(const std::string& array, int shard) const {
  const std::filesystem::path path = logs_ / fmt::format("{}-{}.log", array, shard);
  std::ifstream log(path);
  if (!log) return "it left no log; if it started, its node may not share " + logs_.string();
  std::string last = "nothing";
  for (std::string line; std::getline(log, line);) {
    if (!line.empty()) last = line;
  }
  return fmt::format("{} ends with: {}", path.string(), last);
}

void SlurmFiles::refresh() const {
  // NFS goes on saying that a file is missing until its folder is opened again.
  for (const std::filesystem::path& folder :
       {sweep_.folder.path(), sweep_.folder.path() / "results", logs_}) {
    std::error_code ignored;
    const std::filesystem::directory_iterator opened(folder, ignored);
  }
}

}  // namespace kbench
