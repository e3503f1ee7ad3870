#include "named_verdicts.h"

// Outputs in place, strides, fp8 and empty tensors, for every form of candidate.
namespace kbench::test {
namespace {

constexpr const char* kAddQuantise = "tests/hosted/add_quantise";

Words add_quantise_with(const std::string& file) {
  return {kAddQuantise, "--kernel", std::string(kAddQuantise) + "/" + file};
}

KBENCH_ON_EACH_DEVICE(ProductionForms);

TEST_P(ProductionForms, AnExtensionPasses) {
  expect_named_verdicts(judge(add_quantise_with("passed-extension.cu")), 1);
}

TEST(ProductionSamples, HaveTheirNamedVerdicts) {
  auto results = expect_named_verdicts(judge_on_cpu(samples_in(kAddQuantise)), 10);
  const auto message_of = [&](const char* file) { return text_of(results[file], "message"); };
  EXPECT_EQ(results["wrong-dense-output.hip"].at("reason"), "out_of_bounds");
  EXPECT_THAT(message_of("launch_error-empty-grid.hip"), HasSubstr("grid.x is 0"));
  EXPECT_THAT(message_of("launch_error-zeroed-gaps.hip"),
              HasSubstr("gaps.hip:6: `zero` would write the gaps of 'q'"));
  EXPECT_THAT(message_of("launch_error-reordering-copy.hip"),
              HasSubstr("copy.hip:6: `copy` does not reorder"));
  EXPECT_THAT(message_of("compile_error-other-format.hip"),
              testing::ContainsRegex("points to fp8_e4m3.*parameter is 'const fp8_e5m2"));
}

json result_of_call(const std::string& file, const std::string& call) {
  return only_result(run_for_json(Words{"run", "--device", "cpu", "--seed", "1", "--call", call} +
                                  add_quantise_with(file)));
}

TEST(OutputsInPlace, MayBeReturnedOrNot) {
  for (const char* call : {"into(x, residual, bias, q)", "typed(x, residual, bias, fp8)",
                           "both(x, residual, bias)", "fresh(x, residual, bias)"}) {
    const json result = result_of_call("passed-extension.cu", call);
    EXPECT_EQ(result.at("status"), "passed") << call << ": " << result.at("message");
  }
  const json forgetful = result_of_call("passed-extension.cu", "forgetful(x, residual, bias)");
  EXPECT_EQ(forgetful.at("status"), "wrong");
  EXPECT_THAT(text_of(forgetful, "message"), HasSubstr("residual"));
}

TEST(OutputsInPlace, MayBeReturnedAsViewsOfEachOther) {
  const ScratchFolder folder;
  folder.write("config.yaml", R"(
inputs: {a: {shape: [N, N]}, b: {shape: [N, N], strides: [1, N]}}
outputs: {a: {}, b: {}, c: {shape: [N, N], strides: [1, N]}}
cases: [{N: 8}]
smoke: [{N: 5}]
)");
  folder.write("reference.py", "def forward(a, b):\n    return b * 1, a.t() * 1, a * 1\n");
  const std::string swap = folder.write("swap.cu", R"(#include <torch/extension.h>
std::vector<torch::Tensor> forward(torch::Tensor a, torch::Tensor b) { return {b, a.t(), a}; }
PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &forward); }
)");
  const json result = only_result(judge_on_cpu({folder.path(), "--kernel", swap}));
  EXPECT_EQ(result.at("status"), "library_only") << result.at("message");  // So it is right.
}

TEST(EmptyTensors, AnEmptyGridIsAnErrorOfHostCodeToo) {
  const json result = result_of_call("passed-launcher.hip", "eager(x, residual, bias, q, T, D)");
  EXPECT_EQ(result.at("status"), "launch_error");
  EXPECT_THAT(text_of(result, "message"), AllOf(HasSubstr("T=0"), HasSubstr("grid.x is 0")));
}

TEST(Fp8Types, GivePyTorchsBytesInSoftwareAndInHardware) {
  for (const char* arch : {"host", "gfx942"}) {
    if (arch != std::string("host") && !has_compiler("hiprtc")) GTEST_SKIP() << "no hipRTC";
    expect_named_verdicts(
        run_for_json(Words{"run", "--arch", arch} + samples_in("tests/hosted/fp8_formats")), 1);
  }
}

TEST(Fp8Types, CompileForNvidia) {
  if (!has_compiler("nvrtc")) GTEST_SKIP() << "no NVRTC";
  const Words compile{"compile", "--arch", "sm_90"};
  expect_named_verdicts(run_for_json(compile + samples_in("tests/hosted/fp8_formats")), 1);
  expect_named_verdicts(run_for_json(compile + add_quantise_with("passed-extension.cu")), 1);
}

}  // namespace
}  // namespace kbench::test
