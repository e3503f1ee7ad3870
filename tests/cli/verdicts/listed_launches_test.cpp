#include "trials.h"

// By default the CPU device runs no listed case, but holds its launches to a GPU's limits.
namespace kbench::test {
namespace {

const Words kSmallCases{"run", "--device", "cpu", "--seed", "1", "--no-hidden"};

// A trial is the pragmas that launch out = x * w.
Subject launching() {
  Subject subject = weighting("cases: [{N: 512}, {N: 3000000000}]\nsmoke: [{N: 131}]\n");
  subject.frame = R"(
#define WEIGH for (long i = threadIdx.x; i < n; i += blockDim.x) out[i] = x[i] * w[i]
__global__ void weigh(const float* x, const float* w, float* out, long n) { WEIGH; }
__global__ void narrow(const float* x, const float* w, float* out, int n) { WEIGH; }
__global__ void __launch_bounds__(256) bound(const float* x, const float* w, float* out, long n) {
  WEIGH;
}
template <int Rows> __global__ void tiled(const float* x, const float* w, float* out, long n) {
  static_assert(Rows != 3, "no such tile");
  __shared__ float tile[Rows * 1024];
  tile[threadIdx.x] = 0;
  if constexpr (Rows == 2) asm volatile("v_mov_b32 v0, 0");
  WEIGH + tile[threadIdx.x];
}
#pragma kbench launch BODY
)";
  return subject;
}

TEST(ListedLaunches, OfPragmasAreHeldToTheLimits) {
  const json results = try_kernels(
      kSmallCases, launching(),
      {{"weigh<<<1, 64>>>(x, w, out, N)", "passed"},
       {"weigh<<<1, N>>>(x, w, out, N)", "launch_error", "limit: case case2 .*block.x"},
       {"weigh<<<dim3(1, cdiv(N, 256)), 64>>>(x, w, out, N)", "launch_error", "grid.y"},
       {"weigh<<<1, 64, N * 4>>>(x, w, out, N)", "launch_error", "dynamic shared"},
       {"narrow<<<1, 64>>>(x, w, out, N)", "launch_error", "does not fit"},
       {"bound<<<1, min(N, 512)>>>(x, w, out, N)", "launch_error", "case1 .*launch bounds"},
       {"tiled<(N < 999 ? 1 : 12)><<<1, 64, 32768>>>(x, w, out, N)", "launch_error", "static"},
       {"tiled<(N < 999 ? 1 : 3)><<<1, 64>>>(x, w, out, N)", "compile_error", "no such tile"},
       {"weigh<<<1, 64>>>(x, w, out, N) if N < 999", "launch_error", "no launch fires"},
       {"weigh<<<1, N>>>(x, x, out, N)", "wrong", "case smoke1"}});

  const json& right = results.at(0);
  EXPECT_EQ(right.at("listed_cases_not_run"), json::array({"case1", "case2"}));
  EXPECT_THAT(column(right.at("cases"), "name"), ElementsAre("smoke1"));
  EXPECT_EQ(right.at("warnings"), json::array());
  EXPECT_THAT(column(results.at(1).at("cases"), "status"), ElementsAre("launch_error", "passed"));
  EXPECT_THAT(text_of(results.at(1), "repeat"), HasSubstr("--case case2"));
}

TEST(ListedLaunches, FailNoKernelThatAGpuCouldRun) {
  const json results = try_kernels(
      kSmallCases, launching(),
      {{"tiled<(N < 999 ? 1 : 2)><<<1, 64>>>(x, w, out, N)", "passed"},
       {"weigh<<<1, N>>>(x, w, out, N)", "passed", "", "#pragma kbench require N < 999"},
       {"weigh<<<1, 64, N / 1000 / compute_units>>>(x, w, out, N)", "passed"}});
  EXPECT_THAT(results.at(0).at("warnings").dump(), HasSubstr("not fully checked"));
  EXPECT_THAT(results.at(1).at("warnings").dump(), AllOf(HasSubstr("case2"), HasSubstr("partial")));
}

TEST(ListedLaunches, AreLeftAloneWhenOneCaseIsAskedFor) {
  try_kernels(kSmallCases + Words{"--case", "smoke1"}, launching(),
              {{"weigh<<<1, N>>>(x, w, out, N)", "passed"}});
}

TEST(ListedLaunches, OfHostCodeAreHeldToTheLimits) {
  Subject subject = launching();
  subject.frame = R"(
__global__ void weigh(const float* x, const float* w, float* out, long n) {
  for (long i = threadIdx.x; i < n; i += blockDim.x) out[i] = x[i] * w[i];
}
extern "C" void solve(const float* x, const float* w, float* out, long N) { BODY }
)";
  const json results = try_kernels(
      kSmallCases, subject,
      {{"weigh<<<1, 64, N / 2>>>(x, w, out, N);", "launch_error", "case2 .*shared memory"},
       {"for (long i = 0; i < N; i += 64) weigh<<<1, 64>>>(x + i, w + i, out + i, min(N - i, "
        "64L));",
        "passed"}});
  EXPECT_THAT(results.at(1).at("warnings").dump(), HasSubstr("not fully checked"));
}

TEST(ListedLaunches, RuleOutATunedConfiguration) {
  const ScratchFolder folder;
  Subject subject = launching();
  subject.frame.replace(subject.frame.find("BODY"), 4, "weigh<<<1, min(N, MOST)>>>(x, w, out, N)");
  const std::string kernel =
      folder.write("k.hip", "#pragma kbench tune MOST 2048 64\n" + subject.frame);
  const Outcome outcome =
      run_kbench({"tune", write_subject(folder, subject), "--kernel", kernel, "--device", "cpu"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(outcome.out, testing::ContainsRegex("2048[^\n]*Launch error"));
}

TEST(ListedLaunches, APassSaysWhetherTheyWereRun) {
  const Words run{"run", kTwice, "--device", "cpu"};
  EXPECT_THAT(run_kbench(run).out, testing::ContainsRegex("Passed\n +1 listed size was not run"));
  EXPECT_THAT(run_kbench(run + Words{"--cases", "all"}).out, Not(HasSubstr("not run")));
}

}  // namespace
}  // namespace kbench::test
