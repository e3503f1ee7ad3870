#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kbench/report/terminal.h"
#include "kbench/results/result_folder.h"

// What changed between two runs. docs/guide/compare.md gives the rules.
namespace kbench {

// In the order that they are shown.
enum class Change { broke, slower, unjudged, mended, faster, came, went, none };
inline constexpr std::array kChanges{Change::broke,  Change::slower, Change::unjudged,
                                     Change::mended, Change::faster, Change::came,
                                     Change::went,   Change::none};

std::string_view to_string(Change change);

// A case whose time moved by more than its intervals.
struct CaseChange {
  KBENCH_FIELD(name, std::string);
  KBENCH_FIELD(old_ms, double) = 0;
  KBENCH_FIELD(new_ms, double) = 0;
  KBENCH_FIELD(time_ratio, double) = 1;
};

// One kernel in both runs. A side that lacks it is null; the others point into the runs.
struct KernelChange {
  const Result* before = nullptr;
  const Result* after = nullptr;
  Change change = Change::none;
  std::optional<double> time_ratio;  // New over old, if times were compared.
  std::vector<CaseChange> cases;
  bool regression = false;

  [[nodiscard]] const Result& latest() const { return after != nullptr ? *after : *before; }
};

struct Comparison {
  DeviceRecord device;
  double threshold_percent = 0;
  std::vector<KernelChange> kernels;
  std::vector<std::string> notes;
  std::vector<std::string> problems;  // Why it cannot be relied on.

  [[nodiscard]] std::size_t count(Change change) const;
  [[nodiscard]] std::size_t regressions() const;
};

// Gives a task the same id in both, and different tasks different ids.
void align_task_ids(StoredRuns& before, StoredRuns& after);

// Throws InputError unless all results are from one kind of device.
Comparison compare_runs(const StoredRuns& before, const StoredRuns& after,
                        double threshold_percent);

std::string format_comparison(const Comparison& comparison, TextStyle style);
std::string comparison_json(const Comparison& comparison);

}  // namespace kbench
