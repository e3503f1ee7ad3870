#include "kbench/session/case_selection.h"

#include <algorithm>
#include <array>

#include "kbench/core/hash.h"
#include "kbench/core/suggestion.h"

namespace kbench {
namespace {

void keep_named(std::vector<Case>& cases, const std::vector<std::string>& wanted,
                const Task& task) {
  std::vector<std::string> names;
  names.reserve(cases.size());
  for (const Case& one : cases) names.push_back(one.name);
  for (const std::string& name : wanted) {
    if (std::count(names.begin(), names.end(), name) > 0) continue;
    throw InputError({task.config_path},
                     "no case is named '" + name + "'" + did_you_mean(name, names));
  }
  std::erase_if(cases, [&](const Case& one) {
    return std::count(wanted.begin(), wanted.end(), one.name) == 0;
  });
}

void keep_source(std::vector<Case>& cases, const Task& task) {
  std::erase_if(cases, [](const Case& one) { return !one.is_source; });
  if (!cases.empty()) return;
  throw InputError({task.config_path},
                   "the task has no 'source_cases', which `kbench import` writes; import it again, "
                   "or try --cases listed");
}

CaseSet default_set(const std::vector<Case>& cases, const DeviceTraits& device) {
  const bool has_smoke = std::any_of(cases.begin(), cases.end(),
                                     [](const Case& one) { return one.kind == CaseKind::smoke; });
  return !device.runs_large_cases && has_smoke ? CaseSet::smoke : CaseSet::all;
}

// An output can be nearly constant at real sizes alone, so an audit takes those that are cheap.
void drop_large_listed(std::vector<Case>& cases) {
  double bytes_left = 40 << 20;
  double flops_left = 1e10;
  std::erase_if(cases, [&](const Case& one) {
    if (one.kind != CaseKind::listed) return false;
    const double bytes = total_bytes(one.inputs) + total_bytes(one.outputs);
    if (bytes > bytes_left || one.flops.value_or(0) > flops_left) return true;
    bytes_left -= bytes;
    flops_left -= one.flops.value_or(0);
    return false;
  });
}

// Candidates choose their large tiles once a grid fills the device, which a small case does only
// where there is one compute unit. A smoke case's number depends on its place alone, so that every
// seed reaches the same kernels.
void vary_compute_units(std::vector<Case>& cases, std::uint64_t seed) {
  constexpr std::array kCycle{kUsualComputeUnits, 1, 3, 2};
  std::size_t smoke = 0;
  std::size_t hidden = derive_seed(seed, "compute_units") % kCycle.size();
  for (Case& one : cases) {
    one.compute_units =
        one.kind == CaseKind::listed
            ? kUsualComputeUnits
            : kCycle[(one.kind == CaseKind::smoke ? smoke : hidden)++ % kCycle.size()];
  }
}

}  // namespace

std::vector<Case> select_cases(const Task& task, const Settings& settings, const DeviceInfo& info) {
  const DeviceTraits& device = info.traits;
  std::vector<Case> cases = make_cases(task, settings.dtype.value_or(task.dtypes.front()),
                                       settings.seed, own_fp8(info.target));
  if (!device.runs_large_cases) vary_compute_units(cases, settings.seed);
  if (!settings.case_names.empty()) {
    keep_named(cases, settings.case_names, task);
  } else if (settings.cases == CaseSet::source) {
    keep_source(cases, task);
  } else if (settings.audit && !settings.cases && default_set(cases, device) == CaseSet::smoke) {
    drop_large_listed(cases);
  } else {
    const CaseSet set = settings.cases.value_or(default_set(cases, device));
    std::erase_if(cases, [&](const Case& one) {
      if (one.kind == CaseKind::listed) return set == CaseSet::smoke;
      return set == CaseSet::listed || (one.kind == CaseKind::hidden && settings.no_hidden);
    });
  }
  if (cases.empty()) {
    throw InputError({task.config_path}, "the task has no smoke cases; try --cases listed");
  }
  // Smoke cases are all that a slow device runs by default, so there they stand in for the score.
  for (Case& one : cases)
    one.scored = one.scored || (!device.runs_large_cases && one.kind == CaseKind::smoke);
  // The time of no work is no speedup.
  if (std::ranges::any_of(cases,
                          [](const Case& one) { return one.scored && !has_empty_tensor(one); })) {
    for (Case& one : cases) one.scored = one.scored && !has_empty_tensor(one);
  }
  if (!settings.audit_each_input) {
    for (Case& one : cases) {
      for (CaseTensor& input : one.inputs) input.no_effect = true;
    }
  }
  return cases;
}

std::vector<Case> listed_cases_left_out(const Task& task, const Settings& settings,
                                        const DeviceTraits& device,
                                        std::span<const Case> selected) {
  if (device.runs_large_cases || settings.audit) return {};
  std::vector<Case> cases =
      make_cases(task, selected.front().dtype, settings.seed, selected.front().fp8);
  std::erase_if(cases, [&](const Case& one) {
    return one.kind != CaseKind::listed || std::ranges::count(selected, one.name, &Case::name) > 0;
  });
  return cases;
}

bool checks_listed_cases(const Settings& settings) {
  if (settings.baseline_only) return false;
  return settings.always_checks_listed ||
         (settings.case_names.empty() && settings.cases != CaseSet::source);
}

}  // namespace kbench
