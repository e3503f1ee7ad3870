#include <fmt/format.h>

#include "driver.h"

namespace kbench::test {
namespace {

std::map<std::string, json> imported_models(const Outcome& outcome) {
  std::map<std::string, json> found;
  for (const json& result : results_of(outcome)) found[result.at("task")] = result;
  return found;
}

std::string layer_problem(const std::string& set_up, const std::string& body) {
  return fmt::format(R"(import torch
from torch import nn
batch, length = 64, 512
class Model(nn.Module):
    def __init__(self):
        super().__init__()
        {}
    def forward(self, x):
        {}
def get_inputs():
    return [torch.randn(batch, length, 16)]
)",
                     set_up, body);
}

constexpr const char* kTwoFacedGradient = R"(
class Twice(torch.autograd.Function):
    @staticmethod
    def forward(context, x):
        return x * 2
    @staticmethod
    def backward(context, grad):
        return grad * (2 if grad.is_meta else 3)
)";

// Of x * x * gain.
constexpr const char* kSquareGradients = R"(
__global__ void square(const float* x, const float* grad, const float* gain, float* of_x,
                       float* of_gain) {
  const int i = blockIdx.x * 16 + threadIdx.x;
  of_x[i] = FACTOR * x[i] * gain[threadIdx.x] * grad[i];
  atomicAdd(of_gain + threadIdx.x, x[i] * x[i] * grad[i]);
}
#pragma kbench zero grad_gain
#pragma kbench launch square<<<numel(x) / 16, 16>>>(x, grad_out, gain, grad_x, grad_gain)
)";

TEST(ImportBackward, MakesTasksOfWhatAutogradCalls) {
  const ScratchFolder folder;
  folder.write("in/square.py", layer_problem("self.gain = nn.Parameter(torch.ones(16))",
                                             "return x * x * self.gain"));
  folder.write("in/norm.py",
               layer_problem("self.conv, self.norm = nn.Conv1d(16, 8, 3, bias=False), "
                             "nn.LayerNorm(8)",
                             "return self.norm(self.conv(x.mT).relu_().mT), x.argmax(2)"));
  folder.write("in/attention.py",
               layer_problem("pass",
                             "return nn.functional.scaled_dot_product_attention(x[:, None], "
                             "x.sin()[:, None], x.cos()[:, None], is_causal=True)"));
  folder.write("in/index.py", layer_problem("pass", "return x.argmax(1)"));
  folder.write("in/two_faced.py",
               layer_problem("pass", "return Twice.apply(x)") + kTwoFacedGradient);
  const std::filesystem::path out = folder.path() / "out";

  const Outcome outcome =
      run_for_json({"import", folder.path() / "in", "--output", out, "--backward"});
  if (outcome.err.find("needs a Python") != std::string::npos) GTEST_SKIP() << "no PyTorch";
  auto results = imported_models(outcome);
  for (const char* name : {"square", "norm", "attention"}) {
    ASSERT_EQ(results[name].at("status"), "passed") << results[name];
  }
  EXPECT_THAT(text_of(results["index"], "message"), HasSubstr("no output has a gradient"));
  EXPECT_EQ(results["two_faced"].at("reason"), "disagrees");

  EXPECT_THAT(file_bytes(out / "norm/config.yaml"),
              AllOf(HasSubstr("  grad_out: {shape: [batch, length - 2, 8]}\noutputs:\n"
                              "  grad_x: {shape: [batch, length, 16]}\n"
                              "  grad_conv_weight: {shape: [8, 16, 3]}\n"
                              "  grad_norm_weight: {shape: [8]}\n  grad_norm_bias: {shape: [8]}\n"),
                    Not(HasSubstr("module:"))));
  EXPECT_THAT(file_bytes(out / "norm/reference.py"),
              AllOf(HasSubstr("aten.native_layer_norm_backward(grad_out,"),
                    HasSubstr("aten.convolution_backward("), Not(HasSubstr("argmax"))));
  EXPECT_THAT(file_bytes(out / "attention/reference.py"), HasSubstr(" = attend_backward("));

  const std::string kernel = folder.write("square.hip", kSquareGradients);
  const auto status_with = [&](const char* factor) {
    const Words words{out / "square", "--kernel", kernel, "--define", factor, "--no-hidden"};
    return only_result(judge_on_cpu(words)).at("status");
  };
  EXPECT_EQ(status_with("FACTOR=2"), "passed");
  EXPECT_EQ(status_with("FACTOR=1"), "wrong");
}

std::string checkpoint_problem(const std::string& name, const std::string& changes = "") {
  return fmt::format(R"(import torch
import transformers
settings = transformers.AutoConfig.from_pretrained("{0}"{1})
batch, length = 16, 48
class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.lm = transformers.AutoModelForCausalLM.from_pretrained("{0}", config=settings)
    def forward(self, ids):
        return self.lm(input_ids=ids).logits
def get_inputs():
    return [torch.randint(0, settings.vocab_size, (batch, length))]
)",
                     name, changes);
}

TEST(ImportPretrained, BuildsModelsFromTheirConfigurations) {
  const ScratchFolder folder;
  // Its weights would take 24 GiB.
  folder.write("in/lab/banded/config.json", R"({"model_type": "gpt_neo", "hidden_size": 16384,
      "num_heads": 2048, "num_layers": 2, "attention_types": [[["global", "local"], 1]],
      "window_size": 16, "max_position_embeddings": 64, "vocab_size": 500})");
  folder.write("in/beside.py", checkpoint_problem("lab/banded"));
  folder.write("hf/hub/models--lab--small/refs/main", "abc");
  folder.write("hf/hub/models--lab--small/snapshots/abc/config.json",
               R"({"model_type": "opt", "hidden_size": 96, "num_hidden_layers": 1, "ffn_dim": 200,
      "max_position_embeddings": 64, "vocab_size": 900, "torch_dtype": "float16"})");
  folder.write("in/cached.py", checkpoint_problem("lab/small"));
  folder.write("in/known.py", checkpoint_problem("gpt2", ", n_layer=1"));
  folder.write("in/unknown.py", checkpoint_problem("lab/absent"));
  const std::filesystem::path out = folder.path() / "out";

  Environment environment{{"HF_HOME", folder.path() / "hf"}};
  if (const char* packages = std::getenv("KBENCH_TEST_TRANSFORMERS"))
    environment["PYTHONPATH"] = packages;
  // A model is loaded in eval mode, and stays so.
  const Outcome outcome = run_kbench(
      {"import", folder.path() / "in", "--output", out, "--train", "--json", "-"}, environment);
  if (outcome.err.find("needs a Python") != std::string::npos) GTEST_SKIP() << "no PyTorch";
  auto results = imported_models(outcome);
  if (results["known"].at("reason") == "missing_package") GTEST_SKIP() << "no transformers";
  for (const char* name : {"beside", "cached", "known"}) {
    ASSERT_EQ(results[name].at("status"), "passed") << results[name];
    EXPECT_EQ(results[name].at("proved_cases").size(), 2U);
  }
  EXPECT_EQ(results["unknown"].at("reason"), "missing_config");
  EXPECT_THAT(text_of(results["unknown"], "message"),
              AllOf(HasSubstr("unknown.py:3:"), HasSubstr("in/lab/absent/config.json")));

  EXPECT_THAT(file_bytes(out / "beside/config.yaml"),
              AllOf(HasSubstr("length: 48, heads: 2048, ffn_size: 65536, vocab_size: 500, "
                              "window_size: 16}\nsmoke:\n  - {batch: 2, length: 5, heads: 2, "),
                    HasSubstr("init: {randint: [0, vocab_size]}"), Not(HasSubstr("bool"))));
  EXPECT_THAT(
      file_bytes(out / "cached/config.yaml"),
      AllOf(HasSubstr("heads: 12, ffn_size: 200, vocab_size: 900}"), Not(HasSubstr("fp16"))));
  EXPECT_THAT(
      file_bytes(out / "known/config.yaml"),
      AllOf(HasSubstr("wte_weight: {shape: [vocab_size, 64 * heads]}"),
            HasSubstr("heads: 12, ffn_size: 3072, vocab_size: 50257}"), Not(HasSubstr("lm_head"))));
}

}  // namespace
}  // namespace kbench::test
