#include "work_folder.h"

namespace kbench::test {
namespace {

using LetterCase = InWorkFolder;

TEST_F(LetterCase, DoesNotMatterInAnExtension) {
  for (const char* task : {"tasks/one", "tasks/two"}) add_task(task);
  for (const char* name : {"all/a.hip", "all/b.HIP", "each/one.Cu", "each/two/c.CPP"}) {
    folder.write(name, kernel_times("2"));
  }
  std::filesystem::rename(at("tasks/one/kernel.hip"), at("tasks/one/kernel.HIP"));
  const auto judged = [this](const Words& arguments) {
    const Outcome outcome = with_json(run + arguments);
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    return column(results_of(outcome), "kernel");
  };
  EXPECT_THAT(judged({"one", "--kernel", "all"}), ElementsAre("all/a.hip", "all/b.HIP"));
  EXPECT_THAT(judged({"tasks", "--kernel", "each"}), ElementsAre("each/one.Cu", "each/two/c.CPP"));
  EXPECT_THAT(judged({"one"}), ElementsAre("tasks/one/kernel.HIP"));
}

TEST_F(LetterCase, DoesNotMatterInAChoice) {
  add_task("task");
  folder.write("run.yaml",
               "{tasks: task, device: CPU, cases: Listed, dtype: FP32, no-hidden: Yes}");
  const json request{
      {"task", "task"},
      {"options", {{"cases", "LISTED"}, {"dtype", "Float32"}, {"no_hidden", "TRUE"}}}};
  for (const json& result :
       {only_result(with_json({"run", "--config", "run.yaml"})),
        only_result(with_json({"run", "task", "--device", "Cpu:1", "--cases", "LISTED", "--dtype",
                               "Fp32", "--no-hidden=True"})),
        start({"serve", "--device", "CPU"}, {}, request.dump()).wait().json()}) {
    const json& settings = result.at("settings");
    EXPECT_EQ(json({result.at("status"), settings.at("device"), settings.at("cases"),
                    settings.at("dtype"), settings.at("no-hidden")}),
              json({"passed", "cpu", "listed", "fp32", true}));
  }
}

}  // namespace
}  // namespace kbench::test
