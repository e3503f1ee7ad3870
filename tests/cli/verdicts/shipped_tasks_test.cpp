#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "driver.h"

namespace kbench::test {
namespace {

void expect_every_shipped_task_passed(const Outcome& outcome) {
  std::size_t tasks = 0;
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(KBENCH_SOURCE_DIR "/tasks")) {
    if (file.path().filename() == "config.yaml") ++tasks;
  }
  ASSERT_GT(tasks, 0U);
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  const json results = results_of(outcome);
  EXPECT_EQ(results.size(), tasks);
  for (const json& result : results) {
    EXPECT_EQ(result.at("status"), "passed") << result.at("task") << ": " << result.at("message");
    EXPECT_THAT(result.at("warnings").dump(), Not(HasSubstr("never executed")))
        << result.at("task");
  }
}

KBENCH_ON_EACH_DEVICE(ShippedTasks);

// The CPU device has 64 lanes by default, and a real GPU runs every size.
TEST_P(ShippedTasks, Pass) {
  const Outcome outcome = judge_large({"tasks"});
  expect_every_shipped_task_passed(outcome);
  for (const json& result : results_of(outcome)) {
    SCOPED_TRACE(text_of(result, "task"));
    const Words kinds = column(result.at("cases"), "kind");
    EXPECT_EQ(std::count(kinds.begin(), kinds.end(), "listed"), on_real_gpu() ? 5 : 0);
    EXPECT_THAT(kinds, testing::Contains("smoke"));
    EXPECT_EQ(std::count(kinds.begin(), kinds.end(), "hidden"), on_emulated_gpu() ? 0 : 4);
    EXPECT_THAT(column(result.at("cases"), "status"), Each("passed"));
  }
}

TEST_P(ShippedTasks, GemmValidationPassesInItsThreeTypes) {
  for (const char* dtype : {"fp16", "bf16", "fp32"}) {
    const Outcome outcome = judge_large({"tasks/validation/gemm", "--dtype", dtype});
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    const json result = only_result(outcome);
    EXPECT_EQ(result.at("dtype"), dtype);
    EXPECT_EQ(result.at("status"), "passed") << dtype;
  }
}

TEST(ShippedTasksValidate, WithNoWarning) {
  const Outcome outcome = run_for_json({"validate", "tasks", "--device", "cpu"});
  expect_every_shipped_task_passed(outcome);
  for (const json& result : results_of(outcome)) {
    EXPECT_EQ(result.at("warnings"), json::array()) << result.at("task");
  }
}

// With no hidden case to help, every kernel is executed whatever the seed.
TEST(ShippedTasksAt32Lanes, Pass) {
  expect_every_shipped_task_passed(
      judge_on_cpu({"tasks", "--wave-size", "32", "--seed", "2", "--no-hidden"}));
}

// Only a GPU can run them: see scripts/benchmarks/ragged_sizes.py.
TEST(ShippedTasksForNvidia, TakeHoppersKernelsThereAloneAndDoNotSpill) {
  if (!has_compiler("nvrtc")) GTEST_SKIP() << "no NVRTC";
  const Words compile{"compile", "--cases", "listed", "tasks/llm/gemm",
                      "tasks/llm/flash_attention"};
  const Words others{"tasks/llm/ragged_dot",    "tasks/llm/swiglu_mlp",
                     "tasks/llm/cross_entropy", "tasks/llm/gqa_attention",
                     "tasks/llm/mla_attention", "tasks/validation/gemm"};
  const json hopper = results_of(run_for_json(compile + others + Words{"--arch", "sm_90"}));
  ASSERT_EQ(hopper.size(), 8U);
  for (const json& result : hopper) {
    SCOPED_TRACE(result.dump());
    EXPECT_EQ(result.at("status"), "passed");
    EXPECT_THAT(column(result.at("resources"), "name"), testing::Contains(HasSubstr("hopper")));
    for (const json& kernel : result.at("resources")) EXPECT_EQ(kernel.at("spills"), 0);
  }

  const json ampere = results_of(run_for_json(compile + Words{"--arch", "sm_80"}));
  EXPECT_THAT(column(ampere, "status"), ElementsAre("passed", "passed"));
  for (const json& result : ampere) {
    EXPECT_THAT(column(result.at("resources"), "name"), Each(Not(HasSubstr("hopper"))));
  }
}

struct AmdArch {
  std::string name;
  unsigned machine;  // The low byte of a code object's ELF flags.
};

class ShippedTasksFor : public testing::TestWithParam<AmdArch> {};
INSTANTIATE_TEST_SUITE_P(, ShippedTasksFor,
                         testing::Values(AmdArch{"gfx942", 0x4c}, AmdArch{"gfx90a", 0x3f},
                                         AmdArch{"gfx1100", 0x41}),
                         [](const auto& arch) { return arch.param.name; });
INSTANTIATE_TEST_SUITE_P(Rocm7, ShippedTasksFor, testing::Values(AmdArch{"gfx950", 0x4f}),
                         [](const auto& arch) { return arch.param.name; });

// ShippedTasks.Pass/gpu runs them all as gfx942's.
TEST_P(ShippedTasksFor, PassAsThatTargetsCode) {
  if (!has_compiler("hiprtc")) GTEST_SKIP() << "no hipRTC";
  const Outcome outcome =
      run_for_json({"run", "tasks/level1/layer_norm", "tasks/llm/gemm", "tasks/llm/flash_attention",
                    "--arch", GetParam().name, "--no-hidden"});
  EXPECT_THAT(column(results_of(outcome), "status"), ElementsAre("passed", "passed", "passed"))
      << outcome;
}

TEST_P(ShippedTasksFor, CompileToAmdCodeObjects) {
  if (!has_compiler("hiprtc")) GTEST_SKIP() << "no hipRTC";
  const AmdArch& arch = GetParam();
  const ScratchFolder output;
  const Outcome outcome =
      run_for_json({"compile", "tasks", "--arch", arch.name, "--output", output.path()});
  expect_every_shipped_task_passed(outcome);

  for (const json& result : results_of(outcome)) {
    const std::string stem = std::filesystem::path(text_of(result, "kernel")).stem();
    const std::string name =
        fmt::format("{}/{}.{}.hsaco", text_of(result, "task"), stem, arch.name);
    SCOPED_TRACE(name);
    for (const json& kernel : result.at("resources")) {
      EXPECT_TRUE(arch.name != "gfx942" || kernel.at("spills") == 0) << kernel;
    }
    const std::string code = file_bytes(output.path() / name);
    Elf64_Ehdr header{};
    ASSERT_GT(code.size(), sizeof header);
    std::memcpy(&header, code.data(), sizeof header);
    EXPECT_TRUE(code.starts_with(ELFMAG));
    EXPECT_EQ(header.e_machine, EM_AMDGPU);
    EXPECT_EQ(header.e_flags & 0xff, arch.machine);
  }
}

}  // namespace
}  // namespace kbench::test
