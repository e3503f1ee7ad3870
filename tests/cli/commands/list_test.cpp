#include "driver.h"

namespace kbench::test {
namespace {

using testing::ContainsRegex;

std::string detailed_task(const ScratchFolder& folder) {
  return changed_task(folder, "detailed", "config.yaml", R"yaml(description: "First.\nSecond\e."
dtypes: [fp16, fp32]
inputs:
  x: {shape: [B, D * 2], init: {uniform: [0, 1.0 / D]}}
outputs:
  out: {shape: [B], dtype: int64, tolerance: {atol: 0.5}}
cases: [{B: 512, D: 510}]
vary: {D: [8, 64, 4]}
)yaml");
}

TEST(List, ShowsOneTaskInFull) {
  const ScratchFolder folder;
  EXPECT_THAT(run_kbench({"list", detailed_task(folder)}).out,
              AllOf(HasSubstr("Second\\x1b."), HasSubstr("fp16|fp32"), HasSubstr("[B, D * 2]"),
                    HasSubstr("uniform(0, 1.0 / D)"), ContainsRegex("1.00 MiB +B=512 D=510"),
                    HasSubstr("D from 8 to 64 in steps of 4"), HasSubstr("atol 0.5")));
}

TEST(List, GivesTheSameDetailsAsJson) {
  const ScratchFolder folder;
  json task = run_for_json({"list", detailed_task(folder)}).json().at("tasks").at(0);
  EXPECT_EQ(task.at("cases").at(0).at("bytes"), 1 << 20);
  task.erase("cases");
  EXPECT_EQ(task, json::parse(R"json({
    "task": "detailed", "description": "First.\nSecond\u001b.", "dtypes": ["fp16", "fp32"],
    "inputs": [{"name": "x", "dtype": null, "shape": ["B", "D * 2"],
                "init": "uniform(0, 1.0 / D)"}],
    "outputs": [{"name": "out", "dtype": "int64", "shape": ["B"], "rtol": null, "atol": 0.5}],
    "vary": {"D": [8, 64, 4]}})json"));
}

TEST(List, ShowsTheTasksFolderAsATable) {
  const Outcome outcome = run_kbench({"list"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(outcome.out, ContainsRegex("level1/gelu +fp32 +5 +[0-9.]+ GiB +Exact GELU"));
}

}  // namespace
}  // namespace kbench::test
