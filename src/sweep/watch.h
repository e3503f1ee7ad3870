#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "kbench/session/job.h"

namespace kbench {

// The files that jobs are made from, as they were at one moment.
class Watch {
 public:
  // `kernels` are the --kernel arguments: in a folder among them, candidates may come and go.
  Watch(const std::vector<Job>& jobs, const std::vector<std::string>& kernels);

  // Returns once one has changed and been left alone for a moment. False after an interrupt.
  [[nodiscard]] bool await_change() const;

 private:
  using Stamps = std::map<std::string, std::string>;

  void add(const std::string& path);
  [[nodiscard]] Stamps stamps_now() const;

  std::set<std::string> named_;
  Stamps stamps_;
};

}  // namespace kbench
