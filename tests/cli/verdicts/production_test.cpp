#include <fmt/format.h>

#include "named_verdicts.h"

// Tasks with `prepare`, `observe`, updates in place, strides, tiny floats and empty tensors.
namespace kbench::test {
namespace {

constexpr const char* kProduction = "tests/production";

KBENCH_ON_EACH_DEVICE(Production);

TEST_P(Production, EachKernelGetsTheVerdictInItsName) {
  auto results = expect_named_verdicts(judge({kProduction, "--kernel", kProduction}), 33);
  const std::map<std::string, std::pair<std::string, std::string>> findings{
      {"wrong-repeats-an-index.hip", {"mismatch", "what_matters()[2]"}},
      {"wrong-index-out-of-range.hip", {"observe_failed", "fails on its outputs alone"}},
      {"wrong-clears-another-slot.hip", {"mismatch", "elements of cache"}},
      {"wrong-truncates.hip", {"mismatch", "where 9 may be"}},
      {"wrong-one-nan.hip", {"nan", "1 NaN"}},
      {"wrong-one-unwritten.hip", {"unwritten", "1 never written"}},
      {"wrong-fmaxf.hip", {"mismatch", "is 0 and should be nan"}},
      {"wrong-writes-an-outputs-gap.hip", {"out_of_bounds", "gap of output y, at element 7"}},
      {"wrong-writes-an-inputs-gap.hip", {"out_of_bounds", "gap of input x, at element 5"}}};
  for (const auto& [name, finding] : findings) {
    EXPECT_EQ(results[name].at("reason"), finding.first) << name;
    EXPECT_THAT(text_of(results[name], "message"), HasSubstr(finding.second));
  }
  EXPECT_EQ(case_named(results["passed-launches-nothing.hip"], "case2").at("scored"), false);
}

TEST(ProductionTasks, ValidateWithNoWarning) {
  const json results = results_of(run_for_json({"validate", kProduction, "--device", "cpu"}));
  EXPECT_EQ(results.size(), 11U);
  for (const json& result : results) {
    EXPECT_EQ(result.at("status"), "passed") << result.at("message");
    EXPECT_EQ(result.at("warnings"), json::array());
  }
}

TEST(ProductionTasks, AreListedWithTheirKeys) {
  const Words list{"list", "tests/production/paged_routing"};
  const json task = run_for_json(list).json().at("tasks").at(0);
  EXPECT_EQ(task.at("prepare"), "make_inputs");
  EXPECT_EQ(task.at("observe"), "what_matters");
  EXPECT_EQ(task.at("inputs").at(0).at("strides"), json({"3 * D", "1"}));
  EXPECT_EQ(task.at("outputs").at(0).at("in_place"), true);
  EXPECT_THAT(run_kbench(list).out, AllOf(HasSubstr("output, in place  fp8_e5m2"),
                                          HasSubstr("[T, D], strides [3 * D, 1]")));
}

struct UnreadyTask {
  std::string config;  // After the input x, of [8, 64].
  std::string reference;
  std::string status;
  std::string words;  // In the message or a warning.
  std::string x_init = "normal";
};

TEST(ProductionTasks, ValidateSaysWhatATaskLacks) {
  const std::string like_x = "outputs: {y: {shape: [8, 64]}}\n";
  const std::string doubles = "def forward(x): return x * 2\n";
  const std::vector<UnreadyTask> tasks{
      {"outputs: {y: {shape: [8, 2], dtype: int64}}", "def forward(x): return x.topk(2).indices",
       "passed", "give the task `observe`", "{randint: [1, 9]}"},
      {like_x + "tolerance: {rtol: 1e-5}", "def forward(x): return (x * 0.1 / 0.6).round()",
       "task_error", "give `outliers`", "{randint: [0, 4000]}"},
      {like_x, "def forward(x): return x.sqrt()", "task_error", "`may_be_nan: true`"},
      {"outputs: {x: {}}", "def forward(x): return x.mul_(1 + 1e-6)", "task_error",
       "leaving it as it was passes"},
      {like_x + "prepare: make", doubles + "def make(x): return x[1:]", "task_error",
       "reference.py:3: make() returns 'x' with shape [7, 64]"},
      {like_x + "prepare: make", doubles + "def make(x): return x.half()", "task_error",
       "make() returns 'x' as fp16"},
      {like_x + "prepare: make", doubles + "def make(x, n): return x", "task_error",
       "make() takes 'n', but no dim has that name"},
      {like_x + "observe: look", doubles + "def look(y): return y", "task_error",
       "look() takes 1 tensor(s), but the task has 1 input(s): x, and then 1 output(s): y"},
      {like_x + "observe: look", doubles + "def look(x, y): return y.relu_()", "task_error",
       "writes to an argument"},
      {like_x + "observe: look", doubles + "def look(x, y): return 3", "task_error",
       "which is not a tensor"},
      {like_x + "observe: look", doubles + "def look(x, y): return y == y", "task_error",
       "zeros pass"}};
  const ScratchFolder folder;
  Words arguments{"validate", "--device", "cpu"};
  for (const UnreadyTask& task : tasks) {
    const std::string name = fmt::format("task{:02}", arguments.size());
    folder.write(name + "/config.yaml",
                 fmt::format("cases: [{{}}]\ninputs: {{x: {{shape: [8, 64], init: {}}}}}\n{}",
                             task.x_init, task.config));
    folder.write(name + "/reference.py", "import torch\n" + task.reference);
    arguments.push_back(folder.path() / name);
  }
  const json results = results_of(run_for_json(arguments));
  ASSERT_EQ(results.size(), tasks.size());
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    EXPECT_EQ(results[i].at("status"), tasks[i].status) << i;
    EXPECT_THAT(text_of(results[i], "message") + results[i].at("warnings").dump(),
                HasSubstr(tasks[i].words));
  }
}

}  // namespace
}  // namespace kbench::test
