#include "kbench/task/case_order.h"

#include <algorithm>
#include <numeric>

namespace kbench {

std::vector<std::size_t> small_cases_first(std::span<const Case> cases) {
  std::vector<std::size_t> order(cases.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(),
                        [&](std::size_t i) { return cases[i].kind != CaseKind::listed; });
  return order;
}

}  // namespace kbench
