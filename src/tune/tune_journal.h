#pragma once

#include <filesystem>
#include <fstream>

#include "kbench/results/tuning.h"

namespace kbench {

// A search's progress: a line that names the search, then a line of JSON as each trial advances.
class TuneJournal {
 public:
  // Keeps what the file holds if it is of the same search. Throws MachineError if it cannot write.
  TuneJournal(std::filesystem::path path, const std::string& search);

  // Oldest first.
  [[nodiscard]] const std::vector<TuneTrial>& earlier_trials() const { return earlier_; }
  [[nodiscard]] double earlier_seconds() const { return seconds_; }

  void add(const TuneTrial& trial, double seconds_spent);
  void remove() const;

 private:
  std::filesystem::path path_;
  std::vector<TuneTrial> earlier_;
  double seconds_ = 0;
  std::ofstream stream_;
};

}  // namespace kbench
