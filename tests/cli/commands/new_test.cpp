#include "driver.h"

namespace kbench::test {
namespace {

// Names and text that C++ would trip over, in a task with several types and unlike cases.
constexpr std::string_view kAwkwardConfig = R"(description: |
  Ends a comment */ and a line \
  #error not a comment
  #pragma kbench launch nothing<<<1, 1>>>() \
dtypes: [fp16, bf16, fp32]
dims: {T: 2, int: 3, eps: 1e-5, threadIdx: 1, kThreads: 7, count: 1, i: 1, INT_MAX: 1, if: 1,
       __half: 1, P: [2, 3]}
inputs:
  class: {shape: [S, T]}
  class_: {shape: [], dtype: int64, init: {randint: [1, 4]}}
  float: {shape: [int], dtype: bool, init: {randint: [0, 2]}}
outputs:
  new: {shape: [S, T]}
cases:
  - {S: [4, 5], only_here: 1}
smoke:
  - {S: [3]}
)";

std::string awkward_task(const ScratchFolder& folder) {
  folder.write("2 é/reference.py", "def forward(a, b, c):\n    return a * \\\n        b\n");
  return std::filesystem::path(folder.write("2 é/config.yaml", kAwkwardConfig)).parent_path();
}

TEST(New, MakesATaskThatPassesAsItStands) {
  const ScratchFolder folder;
  const std::string task = folder.path() / "some where/mine";
  ASSERT_EQ(run_kbench({"new", task}).exit_code, 0);
  for (const char* command : {"run", "validate"}) {
    const Outcome outcome = run_kbench({command, task, "--device", "cpu"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
  }
}

TEST(New, AStartingKernelRunsAndWritesNothing) {
  const ScratchFolder folder;
  const std::string task = awkward_task(folder);
  ASSERT_EQ(run_kbench({"new", task}).exit_code, 0);
  EXPECT_THAT(file_bytes(task + "/kernel.hip"),
              AllOf(HasSubstr("//       return a *"), HasSubstr("<dtype(class)>"),
                    HasSubstr("// [S, T]"), HasSubstr("float eps,"), HasSubstr("size(P, 1)"),
                    HasSubstr("numel(S)"), Not(HasSubstr("only_here"))));
  for (const char* dtype : {"fp16", "fp32"}) {
    const json result = only_result(judge_on_cpu({task, "--dtype", dtype}));
    ASSERT_EQ(result.at("status"), "wrong") << result.at("message");
    const json smoke = case_named(result, "smoke1");
    EXPECT_EQ(smoke.at("unwritten"), smoke.at("elements"));
  }
}

TEST(New, AStartingKernelCompilesForGpus) {
  const ScratchFolder folder;
  const std::string task = awkward_task(folder);
  ASSERT_EQ(run_kbench({"new", task}).exit_code, 0);
  for (const auto& [compiler, arch] : {std::pair{"hiprtc", "gfx942"}, {"nvrtc", "sm_90"}}) {
    if (!has_compiler(compiler)) GTEST_SKIP() << "no " << compiler;
    const Outcome outcome = run_kbench({"compile", task, "--arch", arch, "--dtype", "bf16"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
  }
}

TEST(New, AStartingKernelTakesStridesFp8AndOutputsInPlace) {
  const ScratchFolder folder;
  const std::string task = "tests/hosted/add_quantise";
  const std::string kernel = folder.path() / "kernel.hip";
  ASSERT_EQ(run_kbench({"new", task, "--kernel", kernel}).exit_code, 0);
  EXPECT_THAT(file_bytes(kernel),
              AllOf(HasSubstr("    float* __restrict__ residual,"), Not(HasSubstr("residual2")),
                    HasSubstr("const Fp8* __restrict__ bias"), HasSubstr("stride(q, 0)")));
  const json result = only_result(judge_on_cpu({task, "--kernel", kernel}));
  EXPECT_EQ(case_named(result, "smoke1").at("status"), "wrong") << result.at("message");
  const json empty = only_result(judge_on_cpu({task, "--kernel", kernel, "--case", "smoke2"}));
  EXPECT_EQ(empty.at("status"), "passed") << empty.at("message");
}

TEST(New, OverwritesAKernelOnlyWhenForced) {
  const ScratchFolder folder;
  const std::string task = changed_task(folder, "task", "kernel.hip", "mine");
  const std::string kernel = task + "/kernel.hip";
  const Outcome printed = run_kbench({"new", task + "/config.yaml"});
  EXPECT_THAT(printed.out, HasSubstr("const float* __restrict__ x"));

  const Outcome refused = run_kbench({"new", task, "--kernel", kernel});
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_THAT(refused.err, HasSubstr("--force"));
  EXPECT_EQ(file_bytes(kernel), "mine");

  EXPECT_EQ(run_kbench({"new", task, "--output", kernel, "--force"}).exit_code, 0);
  EXPECT_EQ(file_bytes(kernel), printed.out);
}

TEST(New, RefusesWhatWouldDoHarm) {
  const ScratchFolder folder;
  const std::string root = folder.path();
  const std::string stray = folder.write("stray/reference.py", "mine");
  const std::string broken = changed_task(folder, "broken", "config.yaml", "inptus: {}\n");
  const std::vector<std::pair<Words, std::string>> refusals{
      {{root + "/stray"}, "reference.py: this file exists"},
      {{root}, "this folder holds tasks"},
      {{stray}, "not a folder"},
      {{broken}, "config.yaml:1"},
      {{root + "/stray", "--kernel", root + "/k.hip"}, "no task here"},
      {{kTwice, "--kernel", root, "--force"}, "this is a folder"}};
  for (const auto& [arguments, message] : refusals) {
    const Outcome outcome = run_kbench(Words{"new"} + arguments);
    EXPECT_EQ(outcome.exit_code, 2) << message;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_EQ(file_bytes(stray), "mine");
  EXPECT_FALSE(std::filesystem::exists(root + "/stray/config.yaml"));
}

}  // namespace
}  // namespace kbench::test
