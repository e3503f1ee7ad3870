#include <algorithm>

#include "driver.h"

// tests/kernels/classic has a plain kernel for each of these tasks, which a macro gives a bug.
namespace kbench::test {
namespace {

struct ClassicTask {
  std::string id;
  std::string smoke;  // The case to run.
  Words bugs;         // Each a macro's definition.
};

constexpr const char* kSquares = "MEAN_OF_SQUARES";
constexpr const char* kNoEpsilon = "EPSILON 0";
constexpr const char* kFp16 = "THROUGH_FP16";
constexpr const char* kFromHalfMin = "START -65504.0f";
constexpr const char* kFromBillion = "START -1e9f";
constexpr const char* kAddedMask = "MASKED(score) ((score) - 65504)";
constexpr const char* kBillionMask = "MASKED(score) -1e9f";

std::vector<ClassicTask> classic_tasks() {
  return {{"level1/conv2d", "smoke4", {kFp16}},
          {"level1/layer_norm", "smoke4", {kSquares}},
          {"level1/max_pool2d", "smoke4", {kFromBillion}},
          {"level2/conv2d_tanh_scaling_biasadd_max", "smoke4", {kFromBillion}},
          {"level2/matmul_swish_sum_groupnorm", "smoke4", {kSquares}},
          {"level3/mingpt_causal_attention", "smoke4", {kFromHalfMin, kAddedMask}},
          {"llm/gqa_attention", "smoke4", {kAddedMask}},
          {"llm/retnet_retention", "smoke4", {kFp16}},
          {"level1/cross_entropy", "smoke5", {kFromBillion}},
          {"level1/softmax", "smoke5", {kFromBillion}},
          {"level2/conv2d_groupnorm_scale_maxpool_clamp", "smoke5", {kSquares}},
          {"level2/conv2d_instancenorm_divide", "smoke5", {kSquares}},
          {"level2/matmul_dropout_softmax", "smoke5", {"START 0"}},
          {"level2/matmul_maxpool_sum_scale", "smoke5", {kFromBillion}},
          {"level3/minigpt_block", "smoke5", {kSquares, "TANH_BY_EXP"}},
          {"level3/vision_attention", "smoke5", {kFromHalfMin}},
          {"llm/cross_entropy", "smoke5", {kFromHalfMin, kFp16}},
          {"llm/flash_attention", "smoke5", {kFromHalfMin, kAddedMask, kFp16}},
          {"llm/gqa_attention", "smoke5", {kBillionMask}},
          {"llm/mamba2_ssd", "smoke5", {kFp16, "GATE_FLOOR 0"}},
          {"llm/sparse_moe", "smoke5", {kFromBillion, kFp16}},
          {"llm/swiglu_mlp", "smoke5", {kFp16}},
          {"level2/conv3d_softmax_maxpool_maxpool", "smoke6", {kFromBillion}},
          {"level2/matmul_dropout_softmax", "smoke6", {kFromBillion}},
          {"level3/minigpt_block", "smoke6", {kNoEpsilon}},
          {"level3/vision_attention", "smoke6", {kSquares}},
          {"llm/flash_attention", "smoke6", {kFromBillion, kBillionMask}},
          {"level3/vision_attention", "smoke7", {kNoEpsilon, "UNBIASED"}}};
}

// The task's plain kernel, with one macro defined.
void write_variation(const ScratchFolder& folder, const std::string& task, const std::string& name,
                     const std::string& macro) {
  std::string stem = task;
  std::replace(stem.begin(), stem.end(), '/', '_');
  folder.write(task + "/" + name + ".hip",
               "#define " + macro + "\n#include \"" + stem + ".hip\"\n");
}

class ClassicBugs : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, ClassicBugs, testing::Values("smoke4", "smoke5", "smoke6", "smoke7"),
                         [](const auto& smoke) { return smoke.param; });

TEST_P(ClassicBugs, FailWhereTheSameKernelWithoutThemPasses) {
  const ScratchFolder folder;
  Words tasks;
  std::size_t count = 0;
  for (const auto& [id, smoke, bugs] : classic_tasks()) {
    if (smoke != GetParam()) continue;
    tasks.push_back(id);
    write_variation(folder, id, "right_plain", "PLAIN");
    write_variation(folder, id, "right_fused", "FUSED");
    for (std::size_t i = 0; i < bugs.size(); ++i) {
      write_variation(folder, id, "bug" + std::to_string(i), bugs[i]);
    }
    count += 2 + bugs.size();
  }

  // Only for several tasks is a folder searched by their ids.
  const std::string kernel_folder = folder.path() / (tasks.size() == 1 ? tasks[0] : "");
  const json results = results_of(
      judge_on_cpu(tasks + Words{"--kernel", kernel_folder, "--include", "tests/kernels/classic",
                                 "--seed", "1", "--case", GetParam()}));
  ASSERT_EQ(results.size(), count);
  for (const json& result : results) {
    const std::filesystem::path kernel = text_of(result, "kernel");
    SCOPED_TRACE(file_bytes(kernel) + text_of(result, "message"));
    if (kernel.stem().string().starts_with("right")) {
      EXPECT_EQ(result.at("status"), "passed");
    } else {
      EXPECT_EQ(result.at("status"), "wrong");
      EXPECT_THAT(result.value("reason", ""), testing::AnyOf("mismatch", "nan", "l2_error"));
    }
  }
}

}  // namespace
}  // namespace kbench::test
