#include <algorithm>

#include "summary.h"

namespace kbench::report {
namespace {

// 1, 2, 5, 10, 20 and so on, and last `most` itself.
std::vector<std::size_t> sample_sizes(std::size_t most) {
  std::vector<std::size_t> sizes;
  for (std::size_t decade = 1; decade < most; decade *= 10) {
    for (const std::size_t size : {decade, 2 * decade, 5 * decade}) {
      if (size < most) sizes.push_back(size);
    }
  }
  sizes.push_back(most);
  return sizes;
}

// Exact over all the ways to draw k, with no binomial that could overflow.
SampledSummary sample_task(const TaskSummary& task, std::size_t k) {
  SampledSummary sampled{k};
  double none_drawn = 1;  // The chance that no faster kernel is among the k.
  std::size_t left = task.candidates;
  for (const double speedup : task.speedups) {
    const double drawn = std::min(1.0, static_cast<double>(k) / static_cast<double>(left--));
    sampled.best_of_k += none_drawn * drawn * speedup;
    none_drawn *= 1 - drawn;
  }
  sampled.pass_at_k = 1 - none_drawn;
  return sampled;
}

}  // namespace

std::vector<SampledSummary> sample_tasks(const std::vector<const TaskSummary*>& tasks) {
  // A task with no candidate fails at any k, and so sets no bound on it.
  std::optional<std::size_t> fewest;
  for (const TaskSummary* task : tasks) {
    if (task->candidates > 0) fewest = std::min(fewest.value_or(SIZE_MAX), task->candidates);
  }
  std::vector<SampledSummary> means;
  if (!fewest) return means;
  for (const std::size_t k : sample_sizes(*fewest)) {
    SampledSummary& mean = means.emplace_back(SampledSummary{k});
    for (const TaskSummary* task : tasks) {
      const SampledSummary one = sample_task(*task, k);
      mean.pass_at_k += one.pass_at_k;
      mean.best_of_k += one.best_of_k;
    }
    mean.pass_at_k /= static_cast<double>(tasks.size());
    mean.best_of_k /= static_cast<double>(tasks.size());
  }
  return means;
}

}  // namespace kbench::report
