#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "kbench/session/job.h"
#include "kbench/session/options.h"

namespace kbench {

// The files that jobs are made from, and the places where one was looked for in vain.
class Watch {
 public:
  // Takes those of pinned jobs, in place of the last round's. Any of the last round's that have
  // gone are still awaited.
  void follow(std::span<const Job> jobs, const Options& options);

  // Returns once one has changed and been left alone for a moment. False after an interrupt.
  [[nodiscard]] bool await_change() const;

 private:
  using Stamps = std::map<std::string, std::string>;

  void add(const std::string& path);
  void add(const std::string& path, const FileCopy& as_read);
  void add_task(const TaskEntry& entry);
  [[nodiscard]] std::string stamp_of(const std::string& path) const;
  [[nodiscard]] Stamps stamps_now() const;

  std::set<std::string> named_;  // By --kernel. Anywhere in such a folder, candidates come and go.
  Stamps stamps_;
};

}  // namespace kbench
