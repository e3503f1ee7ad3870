#include "host_forms.h"
#include "named_verdicts.h"
#include "trials.h"

// Verdicts of the CPU device when it interprets an AMD GPU's code.
namespace kbench::test::amd_code {
namespace {

class AmdCode : public testing::Test {
 protected:
  void SetUp() override {
    if (!has_compiler("hiprtc")) GTEST_SKIP() << "no hipRTC";
  }

  static Words on(const std::string& arch) { return {"run", "--arch", arch, "--seed", "1"}; }

  static std::map<std::string, json> judge_folder(const std::string& folder, std::size_t count) {
    return expect_named_verdicts(run_for_json(on("gfx942") + samples_in(folder)), count);
  }

  // The result's diagnostics are at lines that hold these texts, and its message names each.
  static void expect_fault(const json& result, const std::string& reason, const Words& texts) {
    SCOPED_TRACE(result.dump(2));
    EXPECT_EQ(result.at("reason"), reason);
    std::vector<testing::Matcher<std::string>> lines;
    lines.reserve(texts.size());
    for (const std::string& text : texts) lines.push_back(HasSubstr(text));
    EXPECT_THAT(column(result.at("diagnostics"), "source_line"),
                testing::UnorderedElementsAreArray(lines));
    for (const json& one : result.at("diagnostics")) {
      EXPECT_EQ(one.at("file"), result.at("kernel"));
      EXPECT_THAT(text_of(result, "message"),
                  HasSubstr(file_name_of(result) + ":" + one.at("line").dump()));
    }
  }
};

TEST_F(AmdCode, RowSums) {
  auto results = judge_folder("tests/amd/row_sum", 14);
  expect_fault(results["refused-block-zero-clears.hip"], "race", {"out[row] = 0", "atomicAdd"});
  expect_fault(results["refused-plain-add.hip"], "race", {"+= total", "+= total"});
  expect_fault(results["refused-volatile-for-barrier.hip"], "race", {"t + step", "t + step"});
  expect_fault(results["refused-reads-past-end.hip"], "out_of_bounds", {"memcpy"});
  const json& unwritten = results["refused-unwritten-lds.hip"];
  expect_fault(unwritten, "nan", {"% 16"});
  EXPECT_THAT(text_of(unwritten, "message"), HasSubstr("that nothing had written was read at"));
  EXPECT_EQ(results["wrong-only-on-gfx942.hip"].at("diagnostics"), json::array());
}

TEST_F(AmdCode, Scales) {
  auto results = judge_folder("tests/amd/scale", 10);
  expect_fault(results["refused-struct-overrun.hip"], "out_of_bounds", {"pairs[p] = "});
  expect_fault(results["refused-overrun-by-reference.hip"], "out_of_bounds", {"e <= 4"});
  expect_fault(results["refused-register-overrun.hip"], "out_of_bounds", {"e <= 4"});
  expect_fault(results["refused-local-overrun.hip"], "out_of_bounds", {"staged[count++]"});
  expect_fault(results["refused-no-waitcnt.hip"], "missing_wait", {"v * gain", "global_load"});
  EXPECT_THAT(text_of(results["compile_error-host-function.hip"], "message"),
              HasSubstr("--arch host"));
}

TEST_F(AmdCode, MatmulsAndFp8) {
  auto results = judge_folder("tests/amd/matmul", 4);
  EXPECT_EQ(results["refused-no-second-barrier.hip"].at("reason"), "race");
  judge_folder("tests/amd/to_fp8", 1);
}

TEST_F(AmdCode, HasThePlatformsMacrosAndCatchesEachFault) {
  const json results = try_kernels(
      on("gfx942") + Words{"--timeout", "3", "--no-hidden"}, weighting(),
      {{"out[i] = y;", "passed", "",
        "#if !KBENCH_AMD || defined(KBENCH_CPU) || !defined(__gfx942__)\n#error\n#endif"},
       {"out[i] = y; if (i == 0) t[1] = x[n];", "wrong", "out_of_bounds: .*input x"},
       {"out[i] = y; *reinterpret_cast<volatile float*>(n - 131) = y;", "crashed", "fault: "},
       {"out[i] = y; assert(i != 7);", "crashed", "fault: .*i != 7"},
       {"while (static_cast<volatile float*>(x)[i] < 1e30f) out[i] = y;", "timeout",
        "launch_timeout: "},
       {"out[i] = oops;", "compile_error", "oops"}});
  EXPECT_THAT(column(results[2].at("diagnostics"), "source_line"), ElementsAre(HasSubstr("131")));
  EXPECT_THAT(text_of(results[5], "message"), Not(HasSubstr("--arch host")));
}

TEST_F(AmdCode, NamesTheRouteThatHasWhatTheTargetLacks) {
  const std::string wmma =
      "using namespace nvcuda::wmma; fragment<accumulator, 16, 16, 16, float> c;";
  try_kernels(on("gfx942"), weighting(),
              {{"out[i] = y;", "machine_error", "only 64; --arch gfx1100 and --arch host",
                "#pragma kbench option wave-size=32"},
               {wmma, "machine_error", "--arch host --wave-size 32", "#include <mma.h>"}});
  try_kernels(on("gfx1100"), weighting(),
              {{"out[i] = __ballot(1) >> 32 || i >= 128 ? y : 0;", "passed", "",
                "#pragma kbench option wave-size=64"},
               {wmma, "machine_error", "--arch host can run it", "#include <mma.h>"}});
}

TEST_F(AmdCode, PrintsWithinTheLimit) {
  const ScratchFolder folder;
  const std::string kernel = folder.write("k.hip", R"(
__global__ void twice(const float* x, float* out) {
  out[blockIdx.x] = 2 * x[blockIdx.x];
  printf("block %d: %400s\n", blockIdx.x, "hello");
}
#pragma kbench launch twice<<<N, 1>>>(x, out)
)");
  const Outcome outcome = run_for_json(on("gfx942") + Words{kTwice, "--kernel", kernel});
  EXPECT_EQ(outcome.exit_code, 0) << outcome.out;
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("block 130:  "), HasSubstr("output is dropped")));
}

// A block is quick, but the launch is more work than an interpreter does within the timeout.
TEST_F(AmdCode, ASlowLaunchThatGetsOnIsNotTimedOut) {
  const ScratchFolder folder;
  const std::string task =
      write_subject(folder, {"inputs: {x: {shape: [N]}}\noutputs: {out: {shape: [N]}}\n"
                             "cases: [{N: 300}]\nsmoke: [{N: 1}]\n",
                             "(x):\n    return x * 2"});
  folder.write("task/kernel.hip", R"(
__global__ void twice(const float* x, float* out) {
  float v = x[blockIdx.x];
  for (int i = 0; i < 40000; ++i) asm volatile("v_mov_b32 %0, %0" : "+v"(v));
  out[blockIdx.x] = 2 * v;
}
#pragma kbench launch twice<<<N, 64>>>(x, out)
)");
  const Words command = on("gfx942") + Words{task, "--case"};
  ASSERT_EQ(run_kbench(command + Words{"smoke1"}).exit_code, 0);  // Compiling takes longer.
  const Outcome outcome = run_for_json(command + Words{"case1", "--timeout", "0.3"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
}

TEST_F(AmdCode, TakesEachFormOfHostCode) {
  const ScratchFolder folder;
  const Words forms = Words{kTwice} + write_host_forms(folder, "2");
  expect_host_forms(results_of(run_for_json(on("gfx942") + forms)), "passed");
}

// A second call finds what the first left, so the count may reach 7.
TEST_F(AmdCode, ResetsAndWritesTheGlobalsOfHostCode) {
  const ScratchFolder folder;
  const std::string launcher = folder.write("k.hip", R"(
__constant__ float factor;
__device__ int launches = 5;
__global__ void count() { ++launches; }
__global__ void twice(const float* x, float* out) {
  out[blockIdx.x] = launches == 6 || launches == 7 ? factor * x[blockIdx.x] : 0;
}
extern "C" void solve(const float* x, float* out, int N) {
  const float two = 2;
  hipMemcpyToSymbol(factor, &two, sizeof two);
  count<<<1, 1>>>();
  twice<<<N, 1>>>(x, out);
}
)");
  const Outcome outcome = run_for_json(on("gfx942") + Words{kTwice, "--kernel", launcher});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
}

TEST_F(AmdCode, AFaultInAModuleHasThePythonFilesLine) {
  const ScratchFolder folder;
  const std::string module = folder.write("module.py", R"(import torch
from torch.utils.cpp_extension import load_inline

built = load_inline("twice", "torch::Tensor run(torch::Tensor x);", functions=["run"], cuda_sources="""
__global__ void twice(const float* x, float* out) {
  out[blockIdx.x] = 2 * x[blockIdx.x + 1];
}
torch::Tensor run(torch::Tensor x) {
  auto out = torch::empty_like(x);
  twice<<<x.numel(), 1>>>(x.data_ptr<float>(), out.data_ptr<float>());
  return out;
}""")

class ModelNew(torch.nn.Module):
    def forward(self, x):
        return built.run(x)
)");
  expect_fault(only_result(run_for_json(on("gfx942") + Words{kTwice, "--kernel", module})),
               "out_of_bounds", {"blockIdx.x + 1"});
}

TEST_F(AmdCode, RunsCooperativeGroupsCubAndTheCppLibrary) {
  try_kernels(on("gfx942"), weighting("cases: [{N: 4096}]\nsmoke: [{N: 192}]\n"),
              {{"out[i] = y * cooperative_groups::coalesced_threads().size() / 64;", "passed", "",
                "#include <hip/hip_cooperative_groups.h>"},
               {"using Sum = cub::BlockReduce<int, 64>; __shared__ Sum::TempStorage room;"
                "const int sum = Sum(room).Sum(1); out[i] = y * __shfl(sum, 0) / 64;",
                "passed", "", "#include <cub/cub.cuh>"},
               {"out[i] = y * std::gcd(n, n + 1);", "passed", "", "#include <numeric>"}});
}

using Rocm7AmdCode = AmdCode;

TEST_F(Rocm7AmdCode, RunsGfx950AndRealHipcub) {
  try_kernels(
      on("gfx950"), weighting("cases: [{N: 4096}]\nsmoke: [{N: 192}]\n"),
      {{"using Sort = hipcub::BlockRadixSort<int, 64, 1>; __shared__ Sort::TempStorage room;"
        "int key[1] = {63 - int(threadIdx.x)}; Sort(room).Sort(key);"
        "out[i] = key[0] == threadIdx.x ? y : 0;",
        "passed", "", "#include <hipcub/hipcub.hpp>"}});
}

}  // namespace
}  // namespace kbench::test::amd_code
