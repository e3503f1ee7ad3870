#pragma once

#include <set>
#include <string>
#include <vector>

namespace kbench {

// One job array, through Slurm's own commands. Members throw MachineError with Slurm's message.
class SlurmArray {
 public:
  // Submits the shell script once for each index.
  SlurmArray(const std::set<int>& indices, const std::vector<std::string>& sbatch_options,
             const std::string& script);

  [[nodiscard]] const std::string& id() const { return id_; }
  // The indices that wait or run.
  [[nodiscard]] std::set<int> queued() const;
  void cancel() const;

 private:
  [[nodiscard]] std::vector<std::string> on_cluster(std::vector<std::string> command) const;

  std::string id_;
  std::string cluster_;  // Empty unless the options named one.
};

}  // namespace kbench
