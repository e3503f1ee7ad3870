#include "trials.h"

// The default tolerances pass honest rounding, and nothing else.
namespace kbench::test {
namespace {

KBENCH_ON_EACH_DEVICE(Rounding);

constexpr const char* kRoundingTasks = "tests/rounding";

TEST_P(Rounding, EachKernelGetsTheVerdictInItsName) {
  // An emulated GPU takes minutes over the long sums.
  const Words few{"/bf16_truncation", "/fp32_inputs_in_fp16", "/fp64_in_fp32", "/gelu_tail",
                  "/int8_atol"};
  json results = json::array();
  for (const std::string& task : on_emulated_gpu() ? few : Words{""}) {
    const std::string folder = kRoundingTasks + task;
    for (const json& result : results_of(judge_large({folder, "--kernel", folder})))
      results.push_back(result);
  }
  EXPECT_GE(results.size(), on_emulated_gpu() ? 10U : 101U);
  for (const json& result : results) {
    const std::string name = std::filesystem::path(text_of(result, "kernel")).filename();
    EXPECT_EQ(result.at("status"), name.substr(0, name.find('-')))
        << result.at("kernel") << result.at("message");
  }
}

Outcome judge_rounding(const std::string& task, const std::string& kernel,
                       const Words& flags = {}) {
  const std::string folder = std::string(kRoundingTasks) + "/" + task;
  return judge_on_cpu(Words{folder, "--kernel", folder + "/" + kernel + ".hip"} + flags);
}

TEST(StatedTolerances, KeepTheirMeaning) {
  const auto status = [](const std::string& task, const std::string& kernel, const Words& flags) {
    return text_of(only_result(judge_rounding(task, kernel, flags)), "status");
  };
  EXPECT_EQ(status("masked_1e9", "wrong-no-scale", {"--atol", "100"}), "passed");
  EXPECT_EQ(status("masked_1e9", "wrong-no-scale", {"--rtol", "1e-3"}), "wrong");
  EXPECT_EQ(status("bf16_truncation", "wrong-truncates", {"--rtol", "1e-2"}), "passed");
  for (const Words& flags : {Words{"--rtol", "1e-4"}, Words{"--allow-tf32"}}) {
    EXPECT_EQ(status("fp32_inputs_in_fp16", "wrong-rounds-inputs-to-tf32", flags), "passed");
  }
  EXPECT_EQ(status("cancelling_sums", "passed-two-sums", {"--rtol", "1e-4"}), "wrong");
}

TEST(StatedTolerances, ForValuesLeaveTheirIndicesExact) {
  const Subject indexed{
      "inputs: {x: {shape: [N]}}\noutputs: {out: {shape: [N]}, at: {shape: [N], dtype: int64}}\n"
      "tolerance: {rtol: 0.01}\ncases: [{N: 300}]\n",
      "(x):\n    return x * 2, torch.arange(x.numel())", R"(
__global__ void twice(const float* x, float* out, long* at) {
  const int i = threadIdx.x;
  out[i] = 2 * x[i], at[i] = i BODY;
}
#pragma kbench launch twice<<<1, N>>>(x, out, at)
)"};
  try_kernels(run_on("cpu") + Words{"--rtol", "0.02"}, indexed,
              {{"", "passed"}, {"+ (i == 299)", "wrong", "1 of 300 elements of at"}});
}

TEST(RoundingErrors, ThatCannotBeToldFromAFaultPassWithAWarning) {
  const json result = only_result(judge_rounding("cancelling_sums", "passed-two-sums"));
  EXPECT_EQ(result.at("status"), "passed");
  EXPECT_THAT(case_named(result, "smoke1").at("warnings").dump(),
              testing::HasSubstr("a few roundings move the reference as far"));
}

TEST(RoundingErrors, HaveATailOfOneInAMillion) {
  // Each answer is near 1, so its bound is near 0.1.
  const Subject ones{
      "dtypes: [bf16]\ninputs: {x: {shape: [N], init: {uniform: [0.98, 1.02]}}}\n"
      "outputs: {out: {shape: [N]}}\ncases: [{N: 1048576}]\n",
      "(x):\n    return x.abs()", R"(
__global__ void copy(const __hip_bfloat16* x, __hip_bfloat16* out, int n) {
  for (int i = threadIdx.x; i < n; i += 8) out[i] = __float2bfloat16(__bfloat162float(x[i]) BODY);
}
#pragma kbench launch copy<<<1, 8>>>(x, out, N)
)"};
  try_kernels(run_on("cpu"), ones,
              {{"+ (i == 5) * 0.11f", "passed"},
               {"+ (i == 5) * 0.3f", "wrong", "1 of 1048576"},
               {"+ (i < 2) * 0.11f", "wrong", "2 of 1048576"}});
}

TEST(RoundingErrors, ExcuseNoWrongSideOfAnExactTie) {
  Subject halves = weighting();
  halves.config.replace(0, halves.config.find('\n'),
                        "inputs: {x: {shape: [N], init: {randint: [-9, 9]}}, w: {shape: [N]}}");
  halves.forward = "(x, w):\n    return torch.round(x * 0.5) + w";
  try_kernels(run_on("cpu"), halves,
              {{"out[i] = rintf(x[i] / 2) + w[i];", "passed"},
               {"out[i] = roundf(x[i] / 2) + w[i];", "wrong", "mismatch"}});
}

TEST(RoundingErrors, AreFoundWithoutLeavingAnOperatorsRange) {
  Subject loss = weighting();
  loss.forward =
      "(x, w):\n    return torch.nn.functional.binary_cross_entropy(torch.sigmoid(x * 4), "
      "(w > 0).float(), reduction='none')";
  const json results = try_kernels(run_on("cpu"), loss,
                                   {{"const float p = 1 / (1 + expf(-4 * x[i])); out[i] = "
                                     "fminf(-logf(w[i] > 0 ? p : 1 - p), 100);",
                                     "passed"}});
  EXPECT_THAT(results.dump(), testing::Not(testing::HasSubstr("could not be run")));
}

TEST(MaskedTasks, AreNotWeak) {
  const Outcome outcome =
      run_for_json({"validate", "tests/rounding/masked_1e9", "--device", "cpu"});
  const json result = only_result(outcome);
  EXPECT_EQ(result.at("status"), "passed") << result.at("message");
  EXPECT_EQ(result.at("warnings"), json::array());
}

}  // namespace
}  // namespace kbench::test
