#include <gmock/gmock.h>

#include "checks/checks.h"

namespace kbench {
namespace {

// Gives each job the next of some verdicts.
class ScriptedRunner final : public JobRunner {
 public:
  explicit ScriptedRunner(std::vector<Status> verdicts) : verdicts_(std::move(verdicts)) {}

  [[nodiscard]] const ChosenDevice& device() const override { return device_; }
  [[nodiscard]] std::map<std::string, std::string> versions() const override { return {}; }
  void run(std::span<const Job> jobs, const Listener& listener) override {
    Result result{.status = verdicts_.at(cases.size())};
    cases.push_back(jobs.front().settings->case_names.at(0));
    listener.on_result(0, result, {});
  }

  std::vector<std::string> cases;

 private:
  ChosenDevice device_;
  std::vector<Status> verdicts_;
};

TEST(FaultCheck, StopsAtTheFirstFaultThatIsTakenBadly) {
  using enum Status;
  struct Script {
    std::vector<Status> verdicts;
    Finding::State state;
    std::string message;
  };
  for (const Script& script : std::vector<Script>{
           {{passed, passed}, Finding::State::failed, "wild_write got the verdict passed"},
           {{crashed, passed, machine_error, passed},
            Finding::State::failed,
            "trap got the verdict machine_error"},
           {{crashed, passed, crashed, passed, crashed, machine_error},
            Finding::State::failed,
            "the right kernel after assert got the verdict machine_error"},
           {{timeout, passed}, Finding::State::warning, "wild_write got the verdict timeout"},
           {{timeout, crashed},
            Finding::State::failed,
            "the right kernel after wild_write got the verdict crashed"}}) {
    ScriptedRunner runner(script.verdicts);
    const Finding finding = check_faults(runner);
    EXPECT_EQ(finding.state, script.state) << script.message;
    EXPECT_EQ(finding.message, script.message);
    EXPECT_EQ(runner.cases.size(), script.verdicts.size());
  }
}

}  // namespace
}  // namespace kbench
