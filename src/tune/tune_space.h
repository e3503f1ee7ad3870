#pragma once

#include "kbench/session/job.h"
#include "tune_search.h"

namespace kbench {

// The configurations of a job's kernel: its `tune` pragmas, less the macros that the job defines.
class TuneSpace {
 public:
  // Throws InputError if the kernel cannot be read.
  explicit TuneSpace(const Job& job);

  // Of the kernel and its includes, wherever they lie.
  [[nodiscard]] const std::string& kernel_hash() const { return hash_; }
  [[nodiscard]] bool has_pragmas() const { return has_pragmas_; }

  [[nodiscard]] std::vector<std::size_t> sizes() const;
  [[nodiscard]] Defines defines_at(const TuneSearch::Point& point) const;
  [[nodiscard]] std::optional<TuneSearch::Point> point_of(const Defines& defines) const;

 private:
  std::string hash_;
  bool has_pragmas_ = false;
  std::map<std::string, std::vector<std::string>> axes_;
};

}  // namespace kbench
