#include <fmt/format.h>

#include "driver.h"

namespace kbench::test {
namespace {

struct WeakTask {
  std::string name;
  std::string formula;  // Of x and w.
  std::string status;
  std::string words;  // In the message or a warning. Empty if there is neither.
  std::string output = "{shape: [N]}";
  std::string more_config;
  std::string w = "{shape: [N]}";
};

void write_task(const ScratchFolder& folder, const WeakTask& task) {
  folder.write(task.name + "/config.yaml",
               fmt::format("inputs:\n  x: {{shape: [N]}}\n  w: {}\noutputs:\n  out: {}\n"
                           "cases: [{{N: 1000000}}]\nsmoke: [{{N: 1}}, {{N: 333}}]\n{}",
                           task.w, task.output, task.more_config));
  folder.write(task.name + "/reference.py",
               "import torch\n\ndef forward(x, w):\n    return " + task.formula + "\n");
}

TEST(Validate, FindsEachKindOfWeakTask) {
  const std::vector<WeakTask> tasks{
      {"sound", "x * w", "passed", ""},
      {"zero", "x * w * 0", "task_error", "zeros pass"},
      {"constant", "x * w * 0 - 3", "task_error", "a constant passes"},
      {"wide", "x * w", "task_error", "zeros pass", "{shape: [N]}", "tolerance: {atol: 100}"},
      {"offset", "x * w + 1e6", "task_error", "a constant passes"},
      {"mean_loss", "(x * w).abs().mean() + 9", "task_error", "scored case", "{shape: []}"},
      {"mended_loss", "(x * w).abs().mean()", "passed", "", "{shape: [], tolerance: {rtol: 2e-6}}"},
      {"nan", "x.sqrt() * w", "task_error", "NaN"},
      {"infinite", "w / x.relu()", "task_error", "infinite"},
      {"masked", "x.masked_fill(w > 0, float('-inf'))", "passed", "",
       "{shape: [N], may_be_infinite: true}"},
      {"random", "x * w + torch.rand_like(x)", "task_error", "two calls"},
      {"idle_input", "x + 1e-15 * w", "passed", "input w does not move"},
      {"idle_by_design", "x + 0 * w", "passed", "", "{shape: [N]}", "",
       "{shape: [N], no_effect: true}"},
      {"tight", "x * w", "task_error", "too tight", "{shape: [N]}",
       "dtypes: [fp32, bf16]\ntolerance: {rtol: 1e-4}"},
      {"shape", "(x * w).unsqueeze(0)", "task_error", "shape"},
      {"type", "(x * w).half()", "task_error", "fp16"},
      {"misspelt", "x * w", "task_error", "'tolerance'", "{shape: [N]}", "tolerence: {rtol: 1}"}};
  const ScratchFolder folder;
  Words arguments{"validate"};
  for (const WeakTask& task : tasks) {
    write_task(folder, task);
    arguments.push_back(folder.path() / task.name);
  }
  const Outcome outcome = run_for_json(arguments);
  EXPECT_EQ(outcome.exit_code, 2);
  const json results = results_of(outcome);
  ASSERT_EQ(results.size(), tasks.size());
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    SCOPED_TRACE(results[i].dump());
    std::string said = text_of(results[i], "message");
    for (const json& warning : results[i].at("warnings")) said += warning.get<std::string>();
    EXPECT_EQ(results[i].at("status"), tasks[i].status);
    EXPECT_THAT(said, HasSubstr(tasks[i].words));
    EXPECT_EQ(said.empty(), tasks[i].words.empty());
  }
}

TEST(Validate, JudgesTheTasksOwnKernel) {
  EXPECT_EQ(run_kbench({"validate", kTwice}).exit_code, 0);
  const ScratchFolder folder;
  const std::string task = changed_task(folder, "idle", "kernel.hip",
                                        "__global__ void idle() {}\n"
                                        "#pragma kbench launch idle<<<1, 1>>>()\n");
  const Outcome outcome = run_for_json({"validate", task});
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_EQ(only_result(outcome).at("status"), "task_error");
  EXPECT_THAT(text_of(only_result(outcome), "message"), HasSubstr("own kernel"));
}

}  // namespace
}  // namespace kbench::test
