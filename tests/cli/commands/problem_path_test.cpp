#include <fmt/format.h>

#include "driver.h"

namespace kbench::test {
namespace {

std::string scaling_problem(const std::string& body) {
  return fmt::format(R"(import torch
from factors import FACTOR
class Model(torch.nn.Module):
    def forward(self, x):
        {}
def get_inputs():
    return [torch.rand(48, 100)]
)",
                     body);
}

constexpr const char* kDoublingKernel = R"(
__global__ void twice(const float* x, float* out, long n) {
  const long i = blockIdx.x * 64L + threadIdx.x;
  if (i < n) out[i] = 2 * x[i];
}
#pragma kbench launch twice<<<cdiv(numel(x), 64), 64>>>(x, out, numel(x))
)";

class ProblemPath : public testing::Test {
 protected:
  ProblemPath() {
    folder_.write("level1/factors.py", "FACTOR = 2\n");
    folder_.write("level1/1_Twice.py", scaling_problem("return x * FACTOR"));
    folder_.write("level1/2_Branch.py", scaling_problem("return x if x.sum() > 0 else -x"));
    folder_.write("level1/3_Unused.py", scaling_problem("return x +"));
    folder_.write("run/level_1_problem_1_sample_0_kernel.hip", kDoublingKernel);
    folder_.write("run/level_1_problem_2_sample_0_kernel.hip", kDoublingKernel);
    folder_.write("run/level_1_problem_9_sample_0_kernel.py", "");
    // It notes each start.
    const auto python = folder_.write(
        "python", fmt::format("#!/bin/sh\necho >>'{}'\nexec '{}' \"$@\"\n", at("starts"),
                              KBENCH_TORCH_PYTHON[0] != '\0' ? KBENCH_TORCH_PYTHON : "python3"));
    std::filesystem::permissions(python, std::filesystem::perms::owner_all);
  }

  [[nodiscard]] std::string at(const char* name) const { return folder_.path() / name; }
  [[nodiscard]] Outcome kbench(const Words& arguments) const {
    return run_kbench(arguments + Words{"--python", at("python"), "--json", "-"},
                      {{"XDG_CACHE_HOME", at("cache")}});
  }
  [[nodiscard]] Outcome sweep() const {
    return kbench({"run", at("level1"), "--kernel", at("run"), "--device", "cpu"});
  }

  ScratchFolder folder_;
};

TEST_F(ProblemPath, IsImportedOnceAndAgainWhenItChanges) {
  const Outcome first = sweep();
  if (first.out.find("needs a Python") != std::string::npos)
    GTEST_SKIP() << "no Python with PyTorch";
  const json results = results_of(first);
  EXPECT_EQ(first.exit_code, 2) << first;
  EXPECT_THAT(column(results, "task"),
              ElementsAre("level1/1_Twice", "level1/2_Branch", "level1/3_Unused"));
  ASSERT_THAT(column(results, "status"), ElementsAre("passed", "task_error", "missing")) << first;
  EXPECT_THAT(text_of(results[1], "message"), HasSubstr("2_Branch.py:5: control flow"));
  EXPECT_THAT(first.err, HasSubstr("passed over " + at("run/level_1_problem_9")));

  const std::string starts = file_bytes(at("starts"));
  EXPECT_EQ(column(results_of(sweep()), "message"), column(results, "message"));
  const json source = only_result(kbench({"run", at("level1/1_Twice.py"), "--kernel", at("run"),
                                          "--device", "cpu", "--cases", "source"}));
  ASSERT_EQ(source.at("cases").size(), 1U);
  EXPECT_EQ(source.at("cases")[0].at("shapes").at("x"), (json{48, 100}));
  EXPECT_EQ(source.at("task_sha256"), results[0].at("task_sha256"));
  EXPECT_EQ(file_bytes(at("starts")), starts);

  folder_.write("level1/factors.py", "FACTOR = 3\n");
  const json changed =
      only_result(kbench({"run", at("level1/1_Twice.py"), "--kernel", at("run"), "--device", "cpu",
                          "--config", "configs/kernelbench.yaml"}));
  EXPECT_EQ(changed.at("status"), "wrong");
  EXPECT_THAT(text_of(changed, "repeat"),
              AllOf(HasSubstr("1_Twice.py --kernel"), HasSubstr("--source-inputs --train")));
  EXPECT_EQ(results_of(sweep())[0].at("status"), "wrong");
}

TEST_F(ProblemPath, WithoutPythonCostsOnlyItsOwnResults) {
  const Outcome outcome = judge_on_cpu(
      {kTwice, at("level1/1_Twice.py"), "--baseline-only", "--python", at("no-python")});
  const json results = results_of(outcome);
  ASSERT_THAT(column(results, "status"), ElementsAre("passed", "task_error")) << outcome;
  EXPECT_THAT(text_of(results[1], "message"), HasSubstr("--python"));
}

constexpr const char* kNormedProblem = R"(import torch
from torch import nn
import torch.nn.functional as F
batch, width = 64, 512
class Model(nn.Module):
    def __init__(self, width, shape, mode):
        super().__init__()
        self.fc = nn.Linear(width, width)
        self.shift = nn.Parameter(torch.zeros(shape))
        self.norm, self.drop = nn.BatchNorm1d(width), nn.Dropout()
    def forward(self, x, gain):
        return F.dropout(self.drop(self.norm(self.fc(x))), 0.5, self.training) * gain + self.shift
def get_inputs():
    return [torch.randn(batch, width), 0.5]
def get_init_inputs():
    return [width, (width,), "a: b"]
)";

constexpr const char* kFunctionalProblem = R"(import torch
def module_fn(x, weight, spare, steps, scale=1):
    return x * weight * scale
class Model(torch.nn.Module):
    def __init__(self, kind):
        super().__init__()
        self.weight, self.spare = torch.nn.Parameter(torch.ones(7)), torch.ones(3)
    def forward(self, x):
        return module_fn(x, self.weight, self.spare, [len(x), None], scale=2.0)
def get_inputs():
    return [torch.randn(32, 7)]
def get_init_inputs():
    return [torch.nn.ReLU]
)";

constexpr const char* kArenaModule = R"(import torch
class Dense(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.second = torch.nn.Linear(4, 4), torch.nn.Linear(4, 4, bias=False)
    def forward(self, x):
        return self.second(self.first(x))
def get_inputs():
    yield from ([torch.randn(rows, 4)] for rows in (8, 64))
)";

constexpr const char* kArenaFunction = R"(import torch
class Dense(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.second_weight, self.weight, self.b = torch.ones(4, 4), torch.ones(4, 4), torch.ones(4)
    def forward(self, x, fn=None):
        return fn(x, self.weight, self.b, self.second_weight, "relu", self)
def get_inputs():
    pass
)";

TEST(Import, TellsHostCodeHowItIsCalled) {
  const ScratchFolder folder;
  folder.write("in/normed.py", kNormedProblem);
  folder.write("in/scale.py", kFunctionalProblem);
  folder.write("in/dense/config.yaml", "");
  folder.write("in/dense/pytorch_code_module/dense.py", kArenaModule);
  folder.write("in/dense/pytorch_code_functional/dense.py", kArenaFunction);
  const std::filesystem::path out = folder.path() / "out";
  const Outcome outcome = run_kbench({"import", folder.path() / "in", "--output", out, "--train"});
  if (outcome.err.find("needs a Python") != std::string::npos)
    GTEST_SKIP() << "no Python with PyTorch";
  EXPECT_THAT(outcome.out, testing::EndsWith("3/3 imported\n")) << outcome;

  EXPECT_THAT(file_bytes(out / "normed/config.yaml"),
              AllOf(HasSubstr(R"y(module:
  init: "ModelNew(width, (width,), 'a: b')"
  forward: forward(x, 0.5)
  train: true
  weights:
    fc.weight: fc_weight
    fc.bias: fc_bias
    shift: shift
    norm.weight: norm_weight
    norm.bias: norm_bias
    norm.running_mean: norm_running_mean
    norm.running_var: norm_running_var
cases:)y"),
                    HasSubstr("smoke:\n  - {batch: 13,"), HasSubstr("source_cases: [case5]")));
  EXPECT_THAT(file_bytes(out / "normed/reference.py"),
              AllOf(HasSubstr("norm_bias, None, None, True,"), Not(HasSubstr("dropout("))));
  EXPECT_THAT(file_bytes(out / "scale/config.yaml"),
              AllOf(HasSubstr("call: forward(x, weight, spare, [B, None], scale=2.0)\n"),
                    Not(HasSubstr("module:"))));
  EXPECT_THAT(outcome.out, HasSubstr("a call cannot hold a value of type type"));
  EXPECT_THAT(
      file_bytes(out / "dense/config.yaml"),
      AllOf(HasSubstr("call: forward(x, first_weight, first_bias, second_weight, 'relu', None)\n"),
            HasSubstr("source_cases: [case1, case2]")));
}

}  // namespace
}  // namespace kbench::test
