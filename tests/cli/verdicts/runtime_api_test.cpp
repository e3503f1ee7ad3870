#include "driver.h"

// Host code's calls of CUDA's and HIP's runtimes.
namespace kbench::test {
namespace {

std::string api_kernel(const std::string& name) { return "tests/kernels/runtime_api/" + name; }

KBENCH_ON_EACH_DEVICE(RuntimeApi);

TEST_P(RuntimeApi, EveryCallThatCanBeRecordedHasItsEffect) {
  for (const char* name :
       {"cuda_spelling.cu", "hip_spelling.hip", "types.cu", "torch_helpers.hip"}) {
    const Outcome outcome = judge({kTwice, "--kernel", api_kernel(name)});
    EXPECT_EQ(only_result(outcome).at("status"), "passed") << outcome;
  }
}

TEST(RuntimeApiLimits, WhatCannotBeRecordedIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> calls{
      {"cudaMemcpy() to the host", "float v; cudaMemcpy(&v, x, 4, cudaMemcpyDefault);"},
      {"cudaMemset2D(), with more than 256 rows", "cudaMemset2D(out, 2, 0, 1, 257);"},
      {"hipMallocManaged()", "float* p; hipMallocManaged(&p, 4);"},
      {"cudaStreamBeginCapture()", "cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal);"},
      {"cublasScopy()", "cublasHandle_t h; cublasCreate(&h); cublasScopy(h, N, x, 1, out, 1);"}};
  const ScratchFolder folder;
  for (const auto& [words, body] : calls) {
    const std::string file =
        folder.write("k.cu",
                     "#include <cublas_v2.h>\n__global__ void idle() {}\n"
                     "extern \"C\" void solve(const float* x, float* out, int N) {\n" +
                         body + "\n}\n");
    const Outcome outcome = judge_on_cpu({kTwice, "--kernel", file});
    EXPECT_EQ(outcome.exit_code, 2) << outcome;
    EXPECT_EQ(only_result(outcome).at("status"), "unsupported");
    EXPECT_THAT(text_of(only_result(outcome), "message"),
                AllOf(HasSubstr(words), HasSubstr("k.cu:4")));
  }
}

TEST(RuntimeApiLimits, HeadersForTheDeviceLeaveTheHostHalfWhole) {
  if (!has_compiler("nvrtc")) GTEST_SKIP() << "no nvrtc";
  const Outcome outcome = run_kbench(
      {"compile", kTwice, "--arch", "sm_90", "--kernel", api_kernel("device_libraries.cu")});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
}

void expect_real_headers_accept(const std::string& name, const Words& flags) {
  const Outcome outcome =
      run_program(Words{"/usr/bin/env", "g++", "-std=c++17", "-fsyntax-only", "-w", "-x", "c++"} +
                  flags + Words{api_kernel(name)});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
}

TEST(RuntimeApiLimits, CudasOwnHeadersAcceptThoseCalls) {
  if (!std::filesystem::exists(KBENCH_REAL_CUDA "/cuda_runtime.h")) GTEST_SKIP() << "no CUDA";
  for (const char* name : {"cuda_spelling.cu", "types.cu"}) {
    expect_real_headers_accept(name, {"-I", KBENCH_REAL_CUDA, "-I", KBENCH_REAL_CUDA "/cccl"});
  }
}

TEST(RuntimeApiLimits, HipsOwnHeadersAcceptThoseCalls) {
  if (!std::filesystem::exists(KBENCH_REAL_HIP "/hip/hip_runtime.h")) GTEST_SKIP() << "no HIP";
  expect_real_headers_accept("hip_spelling.hip", {"-I", KBENCH_REAL_HIP, "-D__HIP_PLATFORM_AMD__"});
}

}  // namespace
}  // namespace kbench::test
