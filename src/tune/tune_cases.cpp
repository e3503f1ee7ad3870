#include "tune_cases.h"

#include <algorithm>

namespace kbench {
namespace {

void add_case_name(std::vector<std::string>& names, const std::string& name) {
  if (std::count(names.begin(), names.end(), name) == 0) names.push_back(name);
}

// One or two of middling size: the smallest measure launches, and the largest take long.
std::vector<std::string> screening_names(std::vector<Case> cases) {
  const auto bytes = [](const Case& one) {
    return total_bytes(one.inputs) + total_bytes(one.outputs);
  };
  std::stable_sort(cases.begin(), cases.end(),
                   [&](const Case& a, const Case& b) { return bytes(a) < bytes(b); });
  const std::size_t count = cases.size();
  if (count < 4) return {cases[(count - 1) / 2].name};
  return {cases[count / 4].name, cases[count / 2].name};
}

}  // namespace

TuneCases choose_tune_cases(const Task& task, const Settings& settings, const DeviceInfo& device,
                            bool exhaustive) {
  std::vector<Case> timed = select_cases(task, settings, device);
  const auto drop_unless_all = [&timed](auto unwanted) {
    if (!std::all_of(timed.begin(), timed.end(), unwanted)) std::erase_if(timed, unwanted);
  };
  drop_unless_all([](const Case& one) { return !one.scored; });
  // Their sizes change with the seed, which a resumed search does not keep.
  drop_unless_all([](const Case& one) { return one.kind == CaseKind::hidden; });
  TuneCases cases;
  for (const Case& one : timed) cases.timed.push_back(one.name);
  cases.screening = exhaustive ? cases.timed : screening_names(timed);

  std::vector<std::string> checked = cases.timed;
  cases.last = cases.timed;
  for (const Case& one :
       select_cases(task, {.dtype = settings.dtype, .seed = settings.seed}, device)) {
    add_case_name(cases.last, one.name);
    if (one.kind == CaseKind::smoke) add_case_name(checked, one.name);
  }
  cases.first = exhaustive ? checked : cases.screening;
  for (const std::string& name : checked) {
    if (std::count(cases.first.begin(), cases.first.end(), name) == 0) cases.second.push_back(name);
  }
  return cases;
}

}  // namespace kbench
