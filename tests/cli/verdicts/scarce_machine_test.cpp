#include <set>

#include "support/process_tree.h"
#include "trials.h"

// A machine that lacks disk or memory, or that stops kbench's processes, fails no kernel.
namespace kbench::test {
namespace {

constexpr const char* kLauncher = R"(#include <hip/hip_runtime.h>
__global__ void twice(const float* x, float* out, int n) {
  for (int i = threadIdx.x; i < n; i += 64) out[i] = 2 * x[i];
}
extern "C" void solve(const float* x, float* out, int N) { twice<<<1, 64>>>(x, out, N); }
)";

// The JSON goes through a pipe, which a limit on files does not bound.
json results_under(const std::string& limit, const Words& arguments, Environment environment) {
  environment.emplace("XDG_CACHE_HOME", KBENCH_TEST_CACHE);
  const std::string script = "(ulimit " + limit + R"( && exec "$@" --json -) | cat)";
  return results_of(run_program(
      Words{"/bin/bash", "-c", script, "bash", KBENCH_EXECUTABLE} + arguments, environment));
}

TEST(ScarceDisk, IsNeverTheKernelsFaultNorRemembered) {
  const ScratchFolder folder;
  const Environment cache{{"XDG_CACHE_HOME", folder.path() / "cache"}};
  const Words run{"run",      kTwice,
                  "--device", "cpu",
                  "--kernel", "tests/tasks/twice/kernel.hip",
                  "--kernel", folder.write("launcher.hip", kLauncher)};
  EXPECT_THAT(column(results_under("-f 0", run, cache), "status"), Each("machine_error"));
  for (const char* limit : {"-f 16", "-f 64", "-f 256"}) {
    EXPECT_THAT(column(results_under(limit, run, cache), "status"),
                Each(testing::AnyOf("machine_error", "passed")));
  }
  EXPECT_THAT(column(results_under("-c 0", run, cache), "status"), Each("passed"));
}

TEST(ScarceDisk, WithNoCacheOrTemporaryFolderOnlyWhatNeedsOneFails) {
  const ScratchFolder folder;
  const std::string problem = folder.write(
      "1_Problem.py", "class Model: pass\ndef get_inputs(): pass\ndef get_init_inputs(): pass\n");
  const json results = results_of(
      run_kbench({"run", kTwice, problem, "--baseline-only", "--device", "cpu", "--json", "-"},
                 {{"TMPDIR", "/proc"}, {"XDG_CACHE_HOME", "/proc"}}));
  EXPECT_THAT(column(results, "status"), ElementsAre("passed", "machine_error"));
}

TEST(ScarceDisk, DoesNotMakeHiprtcBlameTheKernel) {
  if (!has_compiler("hiprtc")) GTEST_SKIP() << "no hipRTC";
  const ScratchFolder temporary;
  const Words compile{"compile", kTwice, "--arch", "gfx942"};
  for (const auto& [limit, folder] : std::map<std::string, std::string>{
           {"-f 300", temporary.path()}, {"-c 0", "/proc"}, {"-S -c 0", "/no/such/folder"}}) {
    const json results =
        results_under(limit, compile, {{"TMPDIR", folder}, {"KBENCH_CACHE_MB", "0"}});
    EXPECT_THAT(column(results, "status"), ElementsAre("machine_error")) << results;
  }
  EXPECT_TRUE(std::filesystem::is_empty(temporary.path()));
}

// `ulimit -m` stands for a small machine. Unchecked, none of these would take over 2 GiB.
TEST(ScarceMemory, AReferenceIsRefusedHoweverItAsks) {
  const ScratchFolder folder;
  Words run{"run", "--device", "cpu", "--cases", "all"};
  for (const char* lines :
       {"    n = torch.ones([1 << 29]).numel()\n",
        "    n = len([torch.ones([1 << 24]) for i in range(32)])\n",
        "    n = len([torch.empty([1 << 24]) for i in range(32)])\n",
        "    n = 0\n    for i in range(32):\n        n += torch.empty([1 << 24]).numel()\n"}) {
    run.push_back(changed_task(
        folder, std::to_string(run.size()), "reference.py",
        std::string("import torch\ndef forward(x):\n") + lines + "    return x * min(n, 2)\n"));
  }
  const json results = results_under("-m 1000000", run, {});
  EXPECT_THAT(column(results, "reason"),
              ElementsAre("out_of_memory", "out_of_memory", "out_of_memory", ""))
      << results;
  EXPECT_THAT(text_of(results.at(0), "message"), HasSubstr("reference.py:3"));
  EXPECT_EQ(case_named(results.at(1), "case1").at("status"), "not_run");
}

TEST(ScarceMemory, AListedCaseThatCannotFitIsSkippedOnlyWithLeave) {
  const ScratchFolder folder;
  const std::string task =
      changed_task(folder, "big", "config.yaml",
                   "inputs: {x: {shape: [N]}}\noutputs: {out: {shape: [N]}}\n"
                   "cases: [{N: 64}, {N: 500, name: greedy}, {N: 2000000000, name: huge}]\n"
                   "smoke: [{N: 131}]\n");
  folder.write("big/reference.py",
               "import torch\ndef forward(x):\n"
               "    if x.numel() == 500: torch.ones([1 << 40])\n    return 2 * x\n");
  const auto run = [&](const Words& more) {
    return run_program(
        Words{"/bin/bash", "-c", R"(ulimit -m 2000000 && exec "$@")", "bash", KBENCH_EXECUTABLE,
              "run", task, "--device", "cpu", "--cases", "all", "--no-hidden", "--json", "-"} +
            more,
        {{"XDG_CACHE_HOME", KBENCH_TEST_CACHE}});
  };
  const Outcome refused = run({});
  EXPECT_EQ(refused.exit_code, 2) << refused;
  const Outcome allowed = run({"--allow-skips"});
  EXPECT_EQ(allowed.exit_code, 0) << allowed;
  EXPECT_THAT(allowed.err, HasSubstr("does not fit"));
  EXPECT_EQ(only_result(allowed).at("status"), "partial");
  EXPECT_FALSE(only_result(allowed).at("speedup").is_null());
  for (const char* name : {"greedy", "huge"}) {
    EXPECT_THAT(text_of(case_named(only_result(refused), name), "message"),
                HasSubstr("--allow-skips"));
    EXPECT_EQ(case_named(only_result(allowed), name).at("status"), "skipped");
  }
  EXPECT_EQ(run({"--allow-skips", "--case", "huge"}).exit_code, 2) << "nothing was judged";
}

TEST(ScarceMemory, ScratchAndHostCodesAllocationsAreAddedUpBeforeAnyIsMade) {
  const ScratchFolder folder;
  std::string pragmas = file_bytes(std::string(KBENCH_SOURCE_DIR) + "/" + kTwice + "/kernel.hip");
  for (const char name : std::string("abcd")) {
    pragmas += std::string("#pragma kbench scratch float ") + name + "[100000000]\n";
  }
  std::string launcher = kLauncher;
  launcher.insert(launcher.find("twice<<<"),
                  "for (int i = 0; i < 4; ++i) { float* t; hipMalloc(&t, 400000000);"
                  "  twice<<<1, 64>>>(x, t, N); }");
  const json results = results_under(
      "-m 1000000",
      {"run", kTwice, "--device", "cpu", "--kernel", folder.write("pragmas.hip", pragmas),
       "--kernel", folder.write("launcher.hip", launcher)},
      {});
  EXPECT_THAT(column(results, "message"), Each(HasSubstr("1.49 GiB of scratch")));
}

std::string name_of(pid_t process) {
  std::string name;
  std::ifstream("/proc/" + std::to_string(process) + "/comm") >> name;
  return name;
}

// Nothing here continues what it stops.
TEST(Stops, OfARunningKernelOrItsWorkerAreNotItsTime) {
  const ScratchFolder folder;
  const std::string slow = folder.write("slow.hip", R"(#include <hip/hip_runtime.h>
__global__ void slow(float* out) {
  printf("under way\n");
  for (const long long start = clock64(); clock64() - start < 500000000;) out[0] = 0;
}
#pragma kbench launch slow<<<1, 1>>>(out)
)");
  Process run({KBENCH_EXECUTABLE, "run", kTwice, "--kernel", slow, "--device", "cpu", "--case",
               "smoke1", "--timeout", "2", "--json", "-"},
              {{"XDG_CACHE_HOME", KBENCH_TEST_CACHE}});
  ASSERT_TRUE(eventually([&] { return run.printed().find("under way") != std::string::npos; }));
  for (const pid_t process : descendants_of(run.pid())) kill(process, SIGSTOP);
  EXPECT_EQ(only_result(run.wait()).at("status"), "wrong");
}

TEST(Stops, OfWorkersCompilersAndPythonNeitherFailNorHangARun) {
  const ScratchFolder folder;
  const std::string module = folder.write("module.py", R"(import torch
class ModelNew(torch.nn.Module):
    def forward(self, x):
        return x * 2
)");
  Process run({KBENCH_EXECUTABLE, "run", kTwice, "--kernel", module, "--kernel",
               "tests/tasks/twice/kernel.hip", "--device", "cpu", "--json", "-"},
              {{"KBENCH_CACHE_MB", "0"}});
  std::set<std::string> stopped;
  ASSERT_TRUE(eventually([&] {
    for (const pid_t process : descendants_of(run.pid())) {
      if (stopped.insert(name_of(process)).second) kill(process, SIGSTOP);
    }
    return !is_running(run.pid());
  }));
  EXPECT_THAT(stopped, testing::Contains(testing::StartsWith("python")));
  EXPECT_THAT(column(results_of(run.wait()), "status"), ElementsAre("library_only", "passed"));
}

TEST(Printing, EndsWhereTheManualSays) {
  const ScratchFolder folder;
  const std::string loud = folder.write("loud.hip", R"(#include <hip/hip_runtime.h>
__global__ void loud(float* out) { printf("~~~~~~~~"); }
#pragma kbench launch loud<<<4096, 64>>>(out)
)");
  const Outcome outcome = judge_on_cpu({kTwice, "--kernel", loud});
  EXPECT_EQ(std::count(outcome.err.begin(), outcome.err.end(), '~'), 64 << 10);
  EXPECT_THAT(only_result(outcome).at("warnings").dump(), HasSubstr("more than 64"));
  EXPECT_THAT(file_bytes(KBENCH_SOURCE_DIR "/docs/reference/limits.md"),
              testing::ContainsRegex("print[^\n]* 64 KiB"));
}

}  // namespace
}  // namespace kbench::test
