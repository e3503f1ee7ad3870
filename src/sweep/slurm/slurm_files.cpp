#include "slurm_files.h"

#include <fmt/format.h>

#include <fstream>

#include "kbench/core/error.h"
#include "kbench/core/shell.h"

namespace kbench {

SlurmFiles::SlurmFiles(const Options& options)
    : options_(options), logs_(std::filesystem::path(options.output) / "slurm") {
  // The logs' folder also stands for an array that still waits, and has written nothing.
  const bool is_free = options.resume || ResultFolder(options.output).shards().empty();
  if (is_free && (std::filesystem::create_directory(logs_) || options.resume)) return;
  throw InputError(
      {options.output},
      "the folder already holds a run; add --resume to go on with it, or choose another folder");
}

SlurmFiles::~SlurmFiles() {
  std::error_code not_empty;
  std::filesystem::remove(logs_, not_empty);
}

std::string SlurmFiles::script(int shard_count) const {
  const std::vector<std::string> command{std::filesystem::read_symlink("/proc/self/exe"), "run",
                                         "--resume", "--output=" + options_.output};
  std::vector<std::string> arguments = flags_of(
      options_, {Changes::jobs, Changes::verdict, Changes::each_case, Changes::seed_or_device});
  arguments.emplace_back("--");
  arguments.insert(arguments.end(), options_.paths.begin(), options_.paths.end());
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
      shell_line(arguments));
}

std::vector<std::string> SlurmFiles::sbatch_options() const {
  std::vector<std::string> options{"--job-name=kbench", "--open-mode=append"};
  for (const std::string& option : options_.sbatch_options) options.push_back("--" + option);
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
       {logs_.parent_path(), logs_.parent_path() / "results", logs_}) {
    std::error_code ignored;
    const std::filesystem::directory_iterator opened(folder, ignored);
  }
}

}  // namespace kbench
