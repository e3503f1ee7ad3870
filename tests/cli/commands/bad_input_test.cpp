#include <fmt/core.h>

#include "driver.h"

namespace kbench::test {
namespace {

KBENCH_ON_EACH_DEVICE(BadInput);

struct BrokenTask {
  std::string file;
  std::string text;
  std::string place;
  std::string cause;
};

// Its seventh line is `last_line`.
std::string config_with(const std::string& shape, const std::string& last_line) {
  return fmt::format(
      "description: Twice.\ninputs:\n  x: {{shape: {}}}\noutputs:\n  out: {{shape: [N]}}\n"
      "smoke: [{{N: 131}}]\n{}\n",
      shape, last_line);
}

// Its fourth line is the return.
std::string reference_returning(const std::string& value) {
  return "import torch\n\ndef forward(x: torch.Tensor) -> torch.Tensor:\n    return " + value +
         '\n';
}

Words write_tasks(const ScratchFolder& folder, const std::vector<BrokenTask>& tasks) {
  Words paths;
  for (const BrokenTask& task : tasks) {
    paths.push_back(
        changed_task(folder, fmt::format("t{:02}", paths.size()), task.file, task.text));
  }
  return paths;
}

// The broken tasks come first, and one good task last.
void expect_task_errors(const Outcome& outcome, const std::vector<BrokenTask>& tasks) {
  EXPECT_EQ(outcome.exit_code, 2);
  const json results = results_of(outcome);
  ASSERT_EQ(results.size(), tasks.size() + 1) << outcome;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    SCOPED_TRACE(tasks[i].text);
    EXPECT_EQ(results[i].at("status"), "task_error");
    EXPECT_THAT(text_of(results[i], "message"),
                AllOf(HasSubstr(tasks[i].place), HasSubstr(tasks[i].cause)));
  }
  EXPECT_EQ(results.back().at("status"), "passed");
}

TEST(BadConfig, IsNamedWhileOtherTasksRun) {
  const std::string cases = "cases: [{N: 64}]";
  const std::vector<BrokenTask> tasks{
      {"config.yaml", config_with("[N}", cases), "config.yaml:3", ""},
      {"config.yaml", config_with("[N]", "casse: [{N: 64}]"), "config.yaml:7", "'cases'"},
      {"config.yaml", config_with("[N +]", cases), "config.yaml:3", "N +"},
      {"config.yaml", config_with("[Rows]", cases), "config.yaml:3", "Rows"},
      {"config.yaml", config_with("[N]", cases + "\n" + cases), "config.yaml:8", "7"},
      {"config.yaml", config_with("[N]", cases + "\nreference: gone.py"), "gone.py", ""}};
  const ScratchFolder folder;
  expect_task_errors(judge_on_cpu(write_tasks(folder, tasks) + Words{kTwice}), tasks);
}

TEST_P(BadInput, AFaultyReferenceIsNotBlamedOnTheKernel) {
  const std::vector<BrokenTask> tasks{
      {"reference.py", reference_returning("x.reshape(7, 7)"), "reference.py:4", "shape"},
      {"reference.py", reference_returning("torch.log(x)"), "config.yaml:5", "NaN"},
      {"reference.py", reference_returning("torch.rand_like(x)"), "config.yaml:5", "differ"},
      {"reference.py", reference_returning("x[1:] * 2"), "config.yaml:5", "[130]"},
      {"reference.py", reference_returning("x * * 2"), "reference.py:4", ""},
      {"reference.py", reference_returning("torch.doubled(x)"), "reference.py:4", "doubled"}};
  const ScratchFolder folder;
  const Outcome outcome = judge(write_tasks(folder, tasks) + Words{kTwice, "--cases", "smoke"});
  expect_task_errors(outcome, tasks);
  const json results = results_of(outcome);
  EXPECT_EQ(results.at(0).at("reason"), "reference_failed");
  EXPECT_EQ(results.at(1).at("reason"), "reference_not_finite");
  EXPECT_EQ(results.at(2).at("reason"), "reference_not_repeatable");
}

TEST_P(BadInput, ACaseTooLargeForMemoryLeavesTheOthers) {
  const ScratchFolder folder;
  const std::string task = changed_task(folder, "vast", "config.yaml",
                                        config_with("[N]", "cases: [{N: 1099511627776}, {N: 64}]"));
  const Outcome outcome = judge({task, kTwice, "--cases", "all"});
  EXPECT_EQ(outcome.exit_code, 2);
  const json results = results_of(outcome);
  ASSERT_THAT(column(results, "status"), ElementsAre("machine_error", "passed")) << outcome;
  EXPECT_EQ(results[0].at("reason"), "out_of_memory");
  EXPECT_THAT(text_of(results[0], "message"),
              AllOf(HasSubstr("config.yaml:7"), HasSubstr("memory")));
  EXPECT_THAT(column(results[0].at("cases"), "status"),
              ElementsAre("machine_error", "passed", "passed"));
}

TEST(ExitCode, TwoBeatsOneAndTheJsonIsStillWritten) {
  const ScratchFolder folder;
  const std::string wrong = changed_task(folder, "wrong", "reference.py", reference_returning("x"));
  const std::string broken = changed_task(folder, "broken", "config.yaml", "[");
  const std::string file = folder.path() / "results.json";
  EXPECT_EQ(run_kbench({"run", wrong, broken, "--device", "cpu", "--json", file}).exit_code, 2);
  EXPECT_THAT(column(json::parse(file_bytes(file)).at("results"), "status"),
              ElementsAre("wrong", "task_error"));
}

TEST(ExitCode, IsTwoForABadCommand) {
  const std::pair<Words, const char*> commands[] = {
      {{"run", "no/such/task"}, "no/such/task"},
      {{"run", kTwice, "--kernel", "no/such.hip"}, "no/such.hip"},
      {{"run", kTwice, "--quickly"}, "--quickly"},
      {{"run", kTwice, "--device", "abacus"}, "abacus"},
      {{"run", kTwice, "--device", "cpu", "--wave-size", "48"}, "48"},
      {{"run", kTwice, "--device", "cpu", "--case", "nameless"}, "nameless"},
      {{"run", kTwice, "--device", "cpu", "--dtype", "bf16"}, "bf16"},
      {{"compile", kTwice, "--arch", "z80"}, "z80"}};
  for (const auto& [command, cause] : commands) {
    const Outcome outcome = run_kbench(command);
    EXPECT_EQ(outcome.exit_code, 2) << cause;
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr(cause));
  }
}

TEST(ExitCode, AskingForAGpuNeverFallsBack) {
  const Outcome outcome = run_kbench({"run", kTwice, "--device", "gpu:99"});
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.out + outcome.err, AllOf(HasSubstr("GPU"), Not(HasSubstr("Passed"))));
}

}  // namespace
}  // namespace kbench::test
