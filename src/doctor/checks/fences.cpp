#include <fmt/format.h>

#include "checks.h"

namespace kbench {
namespace {

constexpr std::uint32_t kFenceElements = 256;

// A judge with one tiny problem, y = x + x.
class ProbeJudge {
 public:
  ProbeJudge(Device& device, const JudgeCode& code)
      : judge_(device, code, [](Actor) {}),
        module_(device.load(compile_probes(device.info().target))) {}

  CaseResult judge(Probe probe, int seed) {
    const auto pointer = [](std::size_t buffer) {
      return Blob{std::string(sizeof(void*), '\0'), {{0, {buffer}}}};
    };
    const LaunchStep launch{
        .kernel = probe, .block = {kFenceElements, 1, 1}, .arguments = {pointer(0), pointer(1)}};
    const CasePlan plan{.call = {{launch}}};
    const Candidate candidate{{&module_, 1}, plan};
    const JudgeSettings settings{.seed = static_cast<std::uint64_t>(seed)};
    CaseResult result = judge_.judge({task_, reference_, case_, settings}, &candidate);
    if (result.reason == "out_of_memory") throw OutOfMemory(result.message);
    if (result.status == Status::machine_error) throw MachineError(result.message);
    return result;
  }

 private:
  Judge judge_;
  std::unique_ptr<Module> module_;
  std::string task_ = "fences";
  Reference reference_{"def forward(x):\n  return x + x\n", "reference.py"};
  Case case_{.name = "probe",
             .kind = CaseKind::smoke,
             .inputs = {{.name = "x", .shape = {kFenceElements}}},
             .outputs = {{.name = "y", .shape = {kFenceElements}}}};
};

}  // namespace

// A stale record either accuses a right kernel, or hides a changed input.
Finding check_fences(Device& device, const JudgeCode& code, int rounds) {
  ProbeJudge probes(device, code);
  int false_alarms = 0;
  int missed = 0;
  std::string alarm;
  for (int round = 0; round < rounds; ++round) {
    if (const CaseResult right = probes.judge(twice_probe, round); right.status != Status::passed) {
      ++false_alarms;
      alarm = " (" + right.reason + ")";
    }
    if (probes.judge(changing_probe, round).reason != "changed_input") ++missed;
  }
  Finding finding{
      .message = fmt::format("all {} verdicts were right", 2 * rounds),
      .figures = {
          {"verdicts", 2 * rounds}, {"false_alarms", false_alarms}, {"missed_changes", missed}}};
  if (false_alarms + missed == 0) return finding;
  finding.state = Finding::State::failed;
  finding.message = fmt::format(
      "in {} rounds, a right kernel failed {} times{}, and a changed input was missed "
      "{} times",
      rounds, false_alarms, alarm, missed);
  return finding;
}

}  // namespace kbench
