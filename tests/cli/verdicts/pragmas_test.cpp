#include <fmt/core.h>

#include "driver.h"

namespace kbench::test {
namespace {

KBENCH_ON_EACH_DEVICE(Pragmas);

TEST_P(Pragmas, EachDoesItsJob) {
  const Outcome outcome = judge({kTwice, "--cases", "all", "--kernel", "tests/kernels/pragmas"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_EQ(column(results_of(outcome), "status"), Words(6, "passed"));
}

TEST_P(Pragmas, DefinePicksATunedValue) {
  const json result =
      only_result(judge(Words{kTwice, "--define", "FACTOR=3"} + kernels("pragmas", {"tuned"})));
  EXPECT_EQ(result.at("status"), "wrong");
  EXPECT_EQ(result.at("defines").at("FACTOR"), "3");
}

TEST_P(Pragmas, WhatTheFileAloneShowsIsACompileError) {
  struct Mistake {
    const char* lines;  // They follow a two-line kernel.
    int line;           // 0 where no line is at fault.
    const char* cause;
  };
  const std::vector<Mistake> mistakes{
      {"#pragma kbench lunch k<<<1, 1>>>(x, out)", 3, "launch"},
      {"#pragma kbench launch k<<<1, 1>>>(x)", 3, "argument"},
      {"#pragma kbench launch k<<<Rows, 1>>>(x, out)", 3, "Rows"},
      {"#pragma kbench launch k<<<(N +, 1>>>(x, out)", 3, ""},
      {"#pragma kbench launch absent<<<1, 1>>>(x, out)", 3, "absent"},
      {"#pragma kbench scratch int s[N]\n#pragma kbench launch k<<<1, 1>>>(s, out)", 4, "float"},
      {"#pragma kbench scratch Absent s[N]\n#pragma kbench launch k<<<1, 1>>>(x, out)", 3,
       "Absent"},
      {"#pragma kbench option quick\n#pragma kbench launch k<<<1, 1>>>(x, out)", 3, "quick"},
      {"#ifdef A\n#pragma kbench launch k<<<1, 1>>>(x, out)\n#endif", 4, "if"},
      {"#include <torch/extension.h>\n#pragma kbench launch k<<<1, 1>>>(x, out)", 3, "torch"},
      {"void host(float* p) { k<<<1, 1>>>(p, p); }", 0, "#pragma kbench launch"},
      {"", 0, "launch"},
      {"__device__ float table[1024];\n"
       "__global__ void fill(int i) { table[i] += 1; }\n"
       "#pragma kbench launch fill<<<1, 1>>>(N)",
       0, "scratch"}};
  const ScratchFolder folder;
  Words command{kTwice};
  for (std::size_t i = 0; i < mistakes.size(); ++i) {
    const std::string source = fmt::format(
        "#include <hip/hip_runtime.h>\n"
        "__global__ void k(const float* x, float* out) {{ *out = *x; }}\n{}\n",
        mistakes[i].lines);
    command = command + Words{"--kernel", folder.write(fmt::format("{}.hip", i), source)};
  }
  const Outcome outcome = judge(command);
  EXPECT_EQ(outcome.exit_code, 1);
  const json results = results_of(outcome);
  for (std::size_t i = 0; i < mistakes.size(); ++i) {
    SCOPED_TRACE(mistakes[i].lines);
    EXPECT_EQ(results.at(i).at("status"), "compile_error");
    const std::string place =
        mistakes[i].line > 0 ? fmt::format("{}.hip:{}", i, mistakes[i].line) : "";
    EXPECT_THAT(text_of(results[i], "message"),
                AllOf(HasSubstr(place), HasSubstr(mistakes[i].cause)));
  }
}

}  // namespace
}  // namespace kbench::test
