#include "kbench/doctor/doctor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "checks/checks.h"
#include "checkup_writer.h"
#include "kbench/core/temporary_folder.h"
#include "kbench/process/interrupt.h"

namespace kbench {

// The files of conformance/, which the build embeds.
std::vector<std::string_view> conformance_file_names();
std::string_view conformance_file(std::string_view name);

namespace {

constexpr std::string_view kConformanceCheck = "conformance";

void require_known_checks(const std::vector<std::string>& wanted) {
  std::vector<std::string_view> names{kConformanceCheck};
  for (const Check& check : all_checks()) names.push_back(check.name);
  for (const std::string& name : wanted) {
    if (name == "none" || std::ranges::count(names, name) > 0) continue;
    throw InputError(fmt::format("--check: no check is named '{}'; there are {} and none", name,
                                 fmt::join(names, ", ")));
  }
}

// A kernel that requires what the device lacks is `skipped`.
std::vector<Result> judge_conformance(Session& session) {
  const TemporaryFolder folder("kbench-doctor-");
  write_embedded(folder.path(), conformance_file_names(), conformance_file);
  const std::vector<Job> jobs = make_jobs({folder.path().string()}, {}, {.cases = CaseSet::all});
  std::vector<Result> results = collect_results(session, jobs, {}, [](auto&&...) {});
  for (Result& result : results) {
    if (result.status != Status::partial) continue;
    set_verdict(result, Status::skipped, result.reason, "this device does not have it");
  }
  return results;
}

Finding run_check(const Check& check, const std::optional<ChosenDevice>& device) {
  if (interrupt_signal() != 0) return {Finding::State::skipped, "interrupted"};
  return device ? check.run(*device) : Finding{Finding::State::skipped, "there is no device"};
}

}  // namespace

Checkup examine_machine(const DeviceRequest& request, const std::vector<std::string>& checks) {
  require_known_checks(checks);
  const auto is_wanted = [&checks](std::string_view name) {
    return checks.empty() || std::ranges::count(checks, name) > 0;
  };

  std::optional<ChosenDevice> device;
  Run run;
  std::string failure;
  try {
    Session session(request);
    run.device = record_of(session.device());
    if (is_wanted(kConformanceCheck)) run.results = judge_conformance(session);
    device = session.device();
  } catch (const MachineError& error) {
    failure = error.what();
  }
  std::vector<std::pair<Check, Finding>> findings;
  for (const Check& check : all_checks()) {
    if (is_wanted(check.name)) findings.emplace_back(check, run_check(check, device));
  }

  // This loads every compiler, so it comes after the children that must be as workers are.
  CheckupWriter writer;
  writer.look_at_machine();
  writer.add_conformance(run, failure);
  for (const auto& [check, finding] : findings) writer.add_check(check, finding);
  return writer.finish();
}

}  // namespace kbench
