#include <sys/prctl.h>

#include <chrono>
#include <thread>

#include "trials.h"

// Launches that a device refuses, and kernels that have broken other benchmarks' runs.
namespace kbench::test {
namespace {

KBENCH_ON_EACH_DEVICE(BrokenRuns);

// A trial's code is what a launch has between <<< and >>>. The kernel needs 96 KiB of shared
// memory.
Subject launch_sizes() {
  Subject subject = weighting("cases: [{N: 64}]\nsmoke: [{N: 33}]\n");
  subject.frame = R"(
__global__ void staged(const float* x, const float* w, float* out, int n) {
  extern __shared__ float stage[];
  const int i = threadIdx.x;
  if (blockIdx.x > 0 || i >= n) return;
  stage[96 * 256 - 1 - i] = x[i];
  __syncthreads();
  out[n - 1 - i] = stage[96 * 256 - n + i] * w[n - 1 - i];
}
#pragma kbench launch staged<<<BODY>>>(x, w, out, N)
)";
  return subject;
}

std::vector<Trial> beyond_a_gfx942() {
  return {{"1 << 24, 256", "launch_error", "grid.x times block.x is 4294967296.*4294967295"},
          {"(1LL << 32) + 1, 64", "launch_error", "grid.x is 4294967297.*limit"},
          {"1, 64, 96 * 1024", "launch_error", "shared memory.*limit of 65536"}};
}

TEST_P(BrokenRuns, ARefusedLaunchIsNeverAFastOne) {
  try_kernels(run_on(GetParam()), launch_sizes(),
              {{"1, 2048", "launch_error", "2048.*limit of 1024"},
               {"1, dim3(32, 32, 2)", "launch_error", "2048.*limit of 1024"},
               {"N / 128, 64", "launch_error", "grid.x is 0"},
               {"1, 64, 1 << 20", "launch_error", "shared memory.*limit"}});
}

TEST_P(BrokenRuns, LargeSharedMemoryWorksWhereThereIsSome) {
  const std::string arch = judge({kTwice}).json().at("device").at("arch");
  const bool has_it =
      on_gpu() && (arch == "gfx950" || (arch.starts_with("sm_") && arch != "sm_75"));
  try_kernels(run_on(GetParam()), launch_sizes(),
              {has_it ? Trial{"1, 64, 96 * 1024", "passed"} : beyond_a_gfx942().back()});
}

TEST(AmdLimits, HoldOnTheCpuDevice) {
  try_kernels(run_on("cpu"), launch_sizes(), beyond_a_gfx942());
}

TEST(AmdLimits, HoldWhenCompiling) {
  if (!has_compiler("hiprtc")) GTEST_SKIP() << "no hipRTC";
  std::vector<Trial> trials = beyond_a_gfx942();
  trials.push_back({"(1 << 24) - 1, 256, 64 * 1024", "passed"});
  try_kernels({"compile", "--arch", "gfx942"}, launch_sizes(), trials);
}

// True once this process has no child, alive or dead. One that was killed may need a moment.
bool all_children_end() {
  for (int waits = 0; waits < 1000;) {
    const pid_t ended = waitpid(-1, nullptr, WNOHANG);
    if (ended < 0) return errno == ECHILD;
    if (ended > 0) continue;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    ++waits;
  }
  return false;
}

TEST_P(BrokenRuns, FaultsAndEndlessLoopsHarmNoOtherKernel) {
  // Each macro expands to two of the last, and in the end to nothing.
  std::string doubling = "#define M0\n";
  for (int i = 0; i < 60; ++i) {
    const std::string last = " M" + std::to_string(i);
    doubling.append("#define M" + std::to_string(i + 1)).append(last).append(last).append("\n");
  }
  // Whatever kbench leaves behind becomes a child of this process.
  ASSERT_EQ(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
  const Trial right{"out[i] = y;", "passed"};
  try_kernels(run_on(GetParam()) + Words{"--timeout", "3", "--fail-fast"}, weighting(),
              {{"out[i + (1LL << 44)] = y;", "crashed"},
               right,
               {"while (atomicExch(t + i, 1.0f) != 2) out[i] = y;", "timeout", "launch_timeout"},
               right,
               {"out[i] = y; M60", "timeout", "compile_timeout", doubling},
               right});
  EXPECT_TRUE(all_children_end());
  EXPECT_EQ(prctl(PR_SET_CHILD_SUBREAPER, 0), 0);
}

}  // namespace
}  // namespace kbench::test
