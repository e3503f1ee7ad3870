#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "kbench/session/options.h"

namespace kbench {

// The batch script, and what it leaves in the result folder: a log for each shard, and the exit
// code of each that came to its own end. Without accounting, Slurm soon forgets both.
class SlurmFiles {
 public:
  // Throws InputError if the folder holds a run that is not to be resumed.
  explicit SlurmFiles(const Options& options);
  SlurmFiles(const SlurmFiles&) = delete;
  SlurmFiles& operator=(const SlurmFiles&) = delete;
  ~SlurmFiles();

  [[nodiscard]] std::string script(int shard_count) const;
  [[nodiscard]] std::vector<std::string> sbatch_options() const;

  [[nodiscard]] const std::filesystem::path& logs() const { return logs_; }
  [[nodiscard]] std::optional<int> exit_code(const std::string& array, int shard) const;
  // The log's name and its last line.
  [[nodiscard]] std::string last_words(const std::string& array, int shard) const;
  // Makes what other machines have written visible.
  void refresh() const;

 private:
  const Options& options_;
  std::filesystem::path logs_;
};

}  // namespace kbench
