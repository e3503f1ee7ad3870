#include <fmt/format.h>

#include "driver.h"
#include "support/process_tree.h"

namespace kbench::test {
namespace {

// A problem in KernelBench's form. forward()'s body is line 9.
std::string torch_problem(const std::string& set_up, const std::string& parameters,
                          const std::string& body, const std::string& inputs) {
  return fmt::format(R"(import torch
from torch import nn
batch, width, length = 4096, 65536, 512
class Model(nn.Module):
    def __init__(self, width):
        super().__init__()
        {}
    def forward(self, {}):
        {}
def get_inputs():
    return [{}]
def get_init_inputs():
    return [width]
)",
                     set_up, parameters, body, inputs);
}

std::string problem_of_x(const std::string& body) {
  return torch_problem("pass", "x", body, "torch.rand(batch, length)");
}

constexpr const char* kArenaProblem = R"(import torch
class Gate(torch.nn.Module):
    def forward(self, x):
        return torch.sigmoid(x)
class Swish(torch.nn.Module):
    def __init__(self, scale):
        super().__init__()
        self.gate, self.scale = Gate(), scale
    def forward(self, x):
        return x * self.gate(x) * self.scale
def get_inputs():
    for shape in [(1000,), (64, 128), (8, 16, 32)]:
        yield [torch.randn(shape)]
def get_init_inputs():
    return [[], {"scale": 2.5}]
)";

constexpr const char* kSwishKernel = R"(
__global__ void swish(const float* x, float* out, long n) {
  const long i = blockIdx.x * 256L + threadIdx.x;
  if (i < n) out[i] = 2.5f * x[i] / (1 + expf(-x[i]));
}
#pragma kbench launch swish<<<cdiv(numel(x), 256), 256>>>(x, out, numel(x))
)";

bool lacks_pytorch(const Outcome& outcome) {
  return outcome.err.find("importing needs a Python") != std::string::npos;
}

std::map<std::string, json> imports_by_task(const Outcome& outcome) {
  std::map<std::string, json> found;
  for (const json& result : results_of(outcome)) found[result.at("task")] = result;
  return found;
}

Words entries_of(const std::filesystem::path& folder) {
  Words names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

TEST(Import, MakesTasksThatJudgeKernels) {
  const ScratchFolder folder;
  // Its weight alone would take 16 GiB.
  folder.write("in/level1/wide.py",
               torch_problem("self.fc, self.norm = nn.Linear(width, width), nn.BatchNorm1d(width)",
                             "x", "return self.norm(self.fc(x))", "torch.rand(batch, width)"));
  folder.write("in/level1/pool.py",
               torch_problem("self.conv = nn.Conv1d(3, 4, 3)", "x",
                             "return nn.functional.max_pool1d(self.conv(x), 2).flatten(1)",
                             "torch.rand(batch, 3, length)"));
  folder.write(
      "in/level1/kinds.py",
      torch_problem("self.register_buffer('mask', torch.ones(512, 512).tril())", "a, p, label, r",
                    "return a * self.mask[:len(a), :len(a)], p[:, label] + r.log()",
                    "torch.rand(length, length).triu(), torch.rand(batch, 40).softmax(1), "
                    "torch.randint(0, 40, (7,)), torch.rand(batch, 1)"));
  folder.write("in/level1/flat.py",
               problem_of_x("return x.softmax(1).sum(1, keepdim=True) + 0 * x"));
  folder.write("in/arena/swish/config.yaml", "task_type: torch2hip\n");
  folder.write("in/arena/swish/pytorch_code_module/py_swish.py", kArenaProblem);
  folder.write("in/arena/swish/eval_tools/check.py", "raise SystemExit(get_inputs)\n");
  const std::filesystem::path out = folder.path() / "out";

  const Outcome outcome = run_for_json({"import", folder.path() / "in", "--output", out});
  if (lacks_pytorch(outcome)) GTEST_SKIP() << "no Python with PyTorch";
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_EQ(outcome.json().at("summary"), (json{{"passed", 4}, {"weak", 1}, {"total", 5}}));
  auto results = imports_by_task(outcome);
  EXPECT_THAT(text_of(results["level1/flat"], "message"),
              AllOf(HasSubstr("out/level1/flat/config.yaml"), HasSubstr("passes")));
  EXPECT_EQ(results["level1/wide"].at("proved_cases"), (json{"smoke1", "smoke3"}));
  EXPECT_THAT(entries_of(out), ElementsAre("arena", "level1"));

  EXPECT_THAT(file_bytes(out / "level1/wide/config.yaml"),
              AllOf(HasSubstr("fc_weight: {shape: [width, width]"),
                    HasSubstr("norm_running_var: {shape: [width], init: {uniform: [0.5, 1.5]}}"),
                    HasSubstr("cases:\n  - {batch: 256, width: 65536}\n  - {batch: 512,"),
                    HasSubstr("{batch: 4096, width: 65536}\nsmoke:\n  - {batch: 2, width: 13}")));
  EXPECT_THAT(file_bytes(out / "level1/wide/reference.py"),
              HasSubstr("    linear = F.linear(x, fc_weight, fc_bias)\n"));
  EXPECT_THAT(file_bytes(out / "level1/pool/config.yaml"),
              HasSubstr("out: {shape: [batch, 4 * (length / 2) - 4]}"));
  EXPECT_THAT(file_bytes(out / "level1/kinds/config.yaml"),
              AllOf(HasSubstr("{upper: [-1, 1]}"), HasSubstr("{probabilities: [1, 1]}"),
                    HasSubstr("{causal: [1, 0]}"), HasSubstr("dtype: int64, init: {randint: [0, "),
                    HasSubstr("r: {shape: [batch, 1], init: {uniform: [0, 1]}}")));

  const std::string swish = out / "arena/swish";
  EXPECT_THAT(file_bytes(swish + "/config.yaml"),
              HasSubstr("[1000]}\n  - {x_shape: [64, 128]}\n  - {x_shape: [8, 16, 32]}"));
  EXPECT_EQ(judge_on_cpu({out / "level1/pool", "--baseline-only", "--case", "case1"}).exit_code, 0);
  EXPECT_EQ(judge_on_cpu({swish, "--kernel", folder.write("k.hip", kSwishKernel)}).exit_code, 0);
  EXPECT_EQ(run_kbench({"new", swish}).exit_code, 0);
  EXPECT_EQ(only_result(judge_on_cpu({swish})).at("status"), "wrong");
}

TEST(Import, NamesEachCauseAndGoesOn) {
  struct BadProblem {
    std::string text;
    std::string reason;
    std::string words;
  };
  const std::map<std::string, BadProblem> problems{
      {"branch",
       {problem_of_x("return x if x.sum() > 0 else -x"), "data_dependent", "branch.py:9: control"}},
      {"dropout",
       {problem_of_x("return nn.functional.dropout(x, 0.5)"), "random", "dropout.py:9: forward()"}},
      {"endless", {problem_of_x("while True: pass"), "timeout", "endless.py:9: not converted"}},
      {"exits", {"import os\nos._exit(3)  # get_inputs\n", "crashed", "exit code 3"}},
      {"greedy", {"get_inputs = bytearray(2 << 30)\n", "out_of_memory", "greedy.py:1: out of"}},
      {"package",
       {"import no_such_package\n" + problem_of_x("return x"), "missing_package",
        "package.py:1: the package 'no_such_package'"}},
      {"syntax", {problem_of_x("return x +"), "syntax_error", "syntax.py:9: syntax error"}},
      {"writes",
       {"open(__file__ + '.new', 'w')  # get_inputs\n", "crashed",
        "writes.py:1: the host code tried to write a file"}},
      {"writes_through_kbench",
       {R"(import os  # get_inputs
os.write(3, b'{"request": "file", "name": "../new", "bytes": 0}\n'))",
        "crashed", "no part of a task"}},
      {"two_faced",
       {problem_of_x("return x + (1 if x.is_meta else 2)"), "disagrees", "in smoke1, out[0, 0]"}}};
  const ScratchFolder folder;
  for (const auto& [name, problem] : problems) folder.write("in/" + name + ".py", problem.text);
  folder.write("in/valid.py", problem_of_x("print('noise'); return x.relu()"));

  const Outcome outcome = run_for_json({"import", folder.path() / "in", "--output",
                                        folder.path() / "out", "--timeout", "4", "--memory", "1"});
  if (lacks_pytorch(outcome)) GTEST_SKIP() << "no Python with PyTorch";
  EXPECT_EQ(outcome.exit_code, 2) << outcome;
  auto results = imports_by_task(outcome);
  for (const auto& [name, problem] : problems) {
    EXPECT_EQ(results[name].at("status"), "task_error") << name;
    EXPECT_EQ(results[name].at("reason"), problem.reason) << name;
    EXPECT_THAT(text_of(results[name], "message"), HasSubstr(problem.words));
  }
  EXPECT_THAT(entries_of(folder.path() / "out"), ElementsAre("valid"));
}

TEST(Import, OverwritesOnlyWhenForcedAndKeepsTheKernel) {
  const ScratchFolder folder;
  const std::string config = folder.write("out/relu/config.yaml", "mine");
  const std::string kernel = folder.write("out/relu/kernel.hip", "mine too");
  const Words command{"import", folder.write("relu.py", problem_of_x("return x.relu()")),
                      "--output", folder.path() / "out"};
  EXPECT_EQ(only_result(run_for_json(command)).at("reason"), "exists");
  EXPECT_EQ(file_bytes(config), "mine");

  const Outcome forced = run_kbench(command + Words{"--force", "--source-inputs"});
  if (lacks_pytorch(forced)) GTEST_SKIP() << "no Python with PyTorch";
  EXPECT_EQ(forced.out, "imported  relu\n\n1/1 imported\n");
  EXPECT_THAT(file_bytes(config), HasSubstr("init: {uniform: [0, 1]}"));
  EXPECT_EQ(file_bytes(kernel), "mine too");
}

TEST(Import, LeavesNoProcessWhenItIsKilled) {
  const ScratchFolder folder;
  const ScratchFolder temporary;
  const std::string problem = folder.write("sleeps.py", R"(import resource, time
resource.setrlimit(resource.RLIMIT_NOFILE, (199, 199))
get_inputs = time.sleep(200)
)");
  Process run({KBENCH_EXECUTABLE, "import", problem, "--output", folder.path() / "out"},
              {{"TMPDIR", temporary.path()}});
  pid_t sleeper = 0;  // In the sandbox, that limit is the only mark that it can leave.
  ASSERT_TRUE(eventually([&] {
    for (const pid_t pid : descendants_of(run.pid())) {
      std::ostringstream limits;
      limits << std::ifstream(fmt::format("/proc/{}/limits", pid)).rdbuf();
      if (limits.str().find(" 199 ") != std::string::npos) sleeper = pid;
    }
    return sleeper != 0 || !is_running(run.pid());
  }));
  kill(run.pid(), SIGKILL);
  const Outcome outcome = run.wait();
  if (lacks_pytorch(outcome)) GTEST_SKIP() << "no Python with PyTorch";
  ASSERT_NE(sleeper, 0) << outcome;
  EXPECT_TRUE(
      eventually([&] { return !is_running(sleeper) && processes_with(temporary).empty(); }));
  EXPECT_THAT(entries_of(temporary.path()), testing::Not(testing::Contains(HasSubstr("python"))));
}

TEST(Import, RefusesWhatIsNoProblem) {
  const ScratchFolder folder;
  const std::string problem = folder.write("relu.py", problem_of_x("return x.relu()"));
  const std::string extension = folder.write("empty/op.cu", "#include <torch/extension.h>\n");
  const std::vector<std::pair<Words, std::string>> refusals{
      {{folder.path() / "absent.py"}, "no such file"},
      {{folder.path() / "empty"}, "no problem here"},
      {{extension}, "pass it to `kbench run PROBLEM.py --kernel`"},
      {{problem, "--python", folder.path() / "no-python"}, "importing needs a Python"}};
  for (const auto& [arguments, words] : refusals) {
    const Outcome outcome =
        run_kbench(Words{"import", "--output", folder.path() / "out"} + arguments);
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(words));
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path() / "out"));
}

TEST(Import, ItsInitsAreCheckedLikeAnyOther) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"{shape: [4], init: {lower: [0, 1]}}", "lower needs at least two axes"},
      {"{shape: [4, 5], init: {symmetric: [0, 1]}}", "last two axes to be equal"},
      {"{shape: [4, 5], init: {probabilities: [2, 1]}}", "2 is not an axis of [4, 5]"},
      {"{shape: [4], init: {probabilities: [0, 2]}}", "spread must be from 0 to 1"},
      {"{shape: [4], dtype: bool, init: {either: [0, 2]}}", "do not fit in bool"},
      {"{shape: [4], dtype: int32, init: {either: [0, 0.5]}}", "must be whole"}};
  const ScratchFolder folder;
  folder.write("reference.py", "def forward(x):\n    return x\n");
  for (const auto& [input, words] : faults) {
    folder.write("config.yaml",
                 "inputs: {x: " + input + "}\noutputs: {y: {shape: []}}\ncases: [{}]");
    const Outcome outcome = run_kbench({"list", folder.path()});
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr(words));
  }
}

}  // namespace
}  // namespace kbench::test
