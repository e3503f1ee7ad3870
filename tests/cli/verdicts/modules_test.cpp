#include <fmt/format.h>

#include "trials.h"

// ModelNew modules: their weights, what they may ask of PyTorch, and how they fail.
namespace kbench::test {
namespace {

struct ModuleTrial {
  std::string constructor;  // Lines, in which `n` is the width.
  std::string forward;      // Lines that set `y` from `x`.
  std::string status = "passed";
  std::string words;  // A regular expression, for the message.
  std::string head;   // Comes before the class.
};

// Every trial has the same kernel, which is then compiled once.
constexpr std::string_view kModuleStart = R"(import copy, torch, torch.nn as nn
from torch.utils.cpp_extension import load_inline
ext = load_inline("ext", "torch::Tensor twice(torch::Tensor x);", """
__global__ void k(const float* x, float* y, int n) {
  for (int i = threadIdx.x; i < n; i += 64) y[i] = 2 * x[i];
}
torch::Tensor twice(torch::Tensor x) {
  TORCH_CHECK(x.is_contiguous(), "gaps in x");
  auto y = torch::empty_like(x);
  k<<<1, 64>>>(x.data_ptr<float>(), y.data_ptr<float>(), x.numel());
  return y;
}""", functions=["twice"])
)";

std::string module_body(const std::string& lines) {
  std::string body = "\n    ";
  for (const char letter : lines) body += letter == '\n' ? "\n    " : std::string(1, letter);
  return body;
}

// With no head and a constructor of one line, forward()'s first line is the 19th.
json try_modules(const Subject& subject, const std::vector<ModuleTrial>& trials) {
  const ScratchFolder folder;
  Words command = run_on("cpu") + Words{write_subject(folder, subject)};
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const ModuleTrial& trial = trials[i];
    command.emplace_back("--kernel");
    command.push_back(folder.write(
        fmt::format("m{}.py", i),
        fmt::format(
            "{}{}\nclass ModelNew(nn.Module):\n  def __init__(self, n=4):\n"
            "    super().__init__(){}\n  def forward(self, x):{}\n    return ext.twice(y)\n",
            kModuleStart, trial.head, module_body(trial.constructor), module_body(trial.forward))));
  }
  json results = results_of(run_for_json(command));
  EXPECT_EQ(results.size(), trials.size());
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const std::string message = text_of(results.at(i), "message");
    SCOPED_TRACE(fmt::format("{}\n{}\n{}", trials[i].constructor, trials[i].forward, message));
    EXPECT_EQ(results.at(i).at("status"), trials[i].status);
    EXPECT_THAT(message, testing::ContainsRegex(trials[i].words + ".*"));
  }
  return results;
}

constexpr const char* kModuleCase = "outputs: {out: {shape: [3, N]}}\ncases: [{N: 4}]\n";

// Every weight is square or as long as a row, so no shape gives a match away.
Subject layer_and_bias() {
  return {std::string(R"(
inputs: {x: {shape: [3, N]}, w: {shape: [N, N]}, b: {shape: [N]}, c: {shape: [N]}}
module:
  init: ModelNew(N)
  forward: forward(x)
  weights: {linear.weight: w, linear.bias: b, bias: c}
)") + kModuleCase,
          "(x, w, b, c):\n    return 2 * (torch.relu(x @ w.t() + b) + c)"};
}

Subject normalised(bool trains) {
  return {fmt::format(R"(
inputs:
  x: {{shape: [3, N]}}
  g: {{shape: [N]}}
  b: {{shape: [N]}}
  m: {{shape: [N]}}
  v: {{shape: [N], init: {{uniform: [0.5, 2]}}}}
module:
  init: ModelNew(N)
  forward: forward(x)
  weights: {{bn.weight: g, bn.bias: b, bn.running_mean: m, bn.running_var: v}}
  train: {}
{})",
                      trains, kModuleCase),
          fmt::format("(x, g, b, m, v):\n    return 2 * torch.batch_norm(x, g, b, m.clone(), "
                      "v.clone(), {}, 0.1, 1e-5, False)",
                      trains ? "True" : "False")};
}

Subject plain_sum() {
  return {std::string("inputs: {x: {shape: [3, N]}, shift: {shape: [N]}}\n") + kModuleCase,
          "(x, shift):\n    return 2 * (x + shift)"};
}

constexpr const char* kLayer = "self.linear = nn.Linear(n, n)\n";
constexpr const char* kBias = "self.bias = nn.Parameter(torch.randn(n))\n";
constexpr const char* kByLayer = "y = self.linear(x).relu() + self.bias";
constexpr const char* kByParts = "y = (x @ self.wt + self.b).relu() + self.bias";
constexpr const char* kShift = "self.shift = nn.Parameter(torch.zeros(n))";

TEST(Modules, WeightsGoByNameAndThenByOrder) {
  const std::string layer = kLayer;
  try_modules(
      layer_and_bias(),
      {{kBias + layer, kByLayer},
       // Here `bias` is the layer's.
       {"self.w = nn.Parameter(torch.empty(n * n))\nnn.init.trunc_normal_(self.w)\n"
        "self.bias = nn.Parameter(0.02 * torch.randn(1, n))\nself.c = nn.Parameter(torch.zeros(n))",
        "y = (x @ self.w.view(4, 4).t() + self.bias).relu() + self.c"},
       {"self.a = nn.Linear(n, n)\nself.c = nn.Parameter(torch.randn(n))",
        "y = (x @ self.a.weight.t() + self.c).relu() + self.a.bias", "wrong"},
       {"nn.Linear(n, n)\nself.a = copy.deepcopy(nn.Linear(n, n))\nself.c = torch.randn(n)",
        "y = self.a(x).relu() + self.c.to(x.device)"},
       {layer + kBias + "self.extra = nn.Parameter(torch.ones(n))",
        "y = (self.linear(x).relu() + self.bias) * self.extra"},
       {layer + kBias + "self.extra = nn.Parameter(torch.randn(n))",
        "y = self.linear(x).relu() + self.bias + self.extra", "wrong"},
       {"self.all = nn.Parameter(torch.randn(n + 2, n))",
        "y = (x @ self.all[:4].t() + self.all[4]).relu() + self.all[5]", "unsupported",
        "m6.py:19.*linear.weight has no match"}});
}

TEST(Modules, WorkOnWeightsSeesTheTasksValues) {
  const std::string layer = kLayer;
  const std::string temporary = "t = nn.Linear(n, n)\nself.b = t.bias\n";
  try_modules(
      layer_and_bias(),
      {{temporary + kBias + "self.register_buffer('wt', t.weight.t().contiguous())", kByParts},
       {temporary + kBias + "self.wt = nn.Parameter(torch.empty(n, n))\n" +
            "self.wt.data.copy_(t.weight.t())",
        kByParts},
       {temporary + kBias + "self.wt = ext.twice(t.weight.cuda()).t() / 2", kByParts},
       {layer + kBias + "self.linear.weight.data.mul_(4)",
        "y = self.linear(x / 4).relu() + self.bias"},
       {layer + kBias + "self.b = nn.Parameter(self.linear.bias.clone())\n" +
            "self.linear.bias.data.zero_()",
        "y = (self.linear(x) + self.b).relu() + self.bias"},
       {layer + kBias + "self.double()",
        "y = (self.linear(x.double()).relu() + self.bias).float()"},
       {layer + "self.bias = nn.Parameter(torch.ones(n))\nself.first = self.bias[0].item()",
        kByLayer, "unsupported", "m6.py:19.*reading the weight bias"}});
}

TEST(Modules, NormalisingLayersWeightsAreKnownByTheirFirstValues) {
  try_modules(
      normalised(false),
      {{"self.register_buffer('var', torch.ones(n))\nself.beta = nn.Parameter(torch.zeros(n))"
        "\nself.register_buffer('mu', torch.zeros(n))\nself.s = nn.Parameter(torch.ones(n))",
        "y = (x - self.mu) * (self.var + 1e-5).rsqrt() * self.s + self.beta"},
       {"t = nn.BatchNorm1d(n)\ns = t.weight / (t.running_var + t.eps).sqrt()\n"
        "self.s, self.b = nn.Parameter(s), nn.Parameter(t.bias - s * t.running_mean)",
        "y = x * self.s + self.b"},
       {"pass", "y = x / (1 + 1e-5) ** 0.5", "wrong"}});
}

TEST(Modules, TrainingUpdatesStatisticsAndDropsNothing) {
  try_modules(normalised(true), {{"self.bn = nn.BatchNorm1d(n)\nself.drop = nn.Dropout(0.5)",
                                  "y = self.drop(self.bn(x))"}});
}

TEST(Modules, SeeACudaDevice) {
  const json results = try_modules(
      plain_sum(),
      {{kShift, R"(assert torch.cuda.is_available() and x.is_cuda and x.device.type == "cuda"
assert self.shift.device == x.device and not torch.ones(1).is_cuda
assert torch.cuda.get_device_properties(0).warp_size == 64 and x.data_ptr() % 16 == 0
print(x)
with torch.cuda.stream(torch.cuda.Stream()): y = x.cuda().to("cuda:0").reshape(3, -1) + self.shift
torch.cuda.synchronize())"},
       {kShift, R"(y = torch.zeros(3, 4, device=0)
y[:, [3, 2, 1, 0]] = (x + self.shift).flip(1)
y.view(-1).mul_(torch.tensor([3.0] * 12, device="cuda")).div_(torch.arange(4).cuda()[3].item()))"},
       {kShift, "y = torch.empty(0, device='cuda')\ntorch.add(x, self.shift, out=y)"},
       {kShift, "y = torch.compile(plus)(x, Same.apply(self.shift))", "passed", "", R"(
@torch.library.custom_op("mine::plus", mutates_args=(), device_types="cuda")
def plus(a: torch.Tensor, b: torch.Tensor) -> torch.Tensor: return a + b
class Same(torch.autograd.Function):
  forward = staticmethod(lambda context, a: a.clone()))"},
       {kShift, R"(with torch.autocast("cuda", dtype=torch.bfloat16):
  assert (x @ x.t()).dtype == torch.bfloat16
image = x.view(1, 3, 2, 2).contiguous(memory_format=torch.channels_last)
assert torch.conv2d(image, x.new_ones(3, 3, 1, 1)).stride() == image.stride()
y = x + self.shift)"},
       {std::string(kShift) + "; self.one = torch.ones(n)", "y = x * self.one + self.shift",
        "launch_error", "m5.py:19.*same device"}});
  EXPECT_EQ(results.at(0).at("library_ops"), json{"aten::add"});
}

TEST(Modules, PassObjectsToCppAndCallItsOperators) {
  const ScratchFolder folder;
  const std::string source = folder.write("side.cu", R"(#include <torch/extension.h>
__global__ void add(float* y, const float* shift, float s) {
  y[threadIdx.x] += s * shift[threadIdx.x % WIDTH];
}
std::tuple<torch::Tensor, int64_t> shift_(torch::Tensor y, torch::Tensor shift, double s) {
  add<<<1, y.numel()>>>(y.data_ptr<float>(), shift.data_ptr<float>(), s);
  return {y.t(), y.numel()};
}
torch::Tensor shifted(torch::Tensor x, py::object model) {
  return x + model.attr("shift").cast<torch::Tensor>();
}
PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("shifted", &shifted); }
TORCH_LIBRARY(side, m) { m.def("shift_", &shift_); }
)");
  const std::string head = fmt::format(
      "side = torch.utils.cpp_extension.load('side', '{}', extra_cuda_cflags=['-DWIDTH=4'])",
      source);
  try_modules(plain_sum(),
              {{kShift, "y = side.shifted(x, self)", "passed", "", head},
               // What comes back is a view of `y`.
               {kShift, R"(y = x.clone()
turned, count = torch.ops.side.shift_(y, self.shift, torch.tensor(0.5))
turned.add_(self.shift[:, None] * 6 / count))",
                "passed", "", head},
               {kShift, "y = side.shifted(x)", "launch_error", "m2.py:19.*incompatible", head}});
}

TEST(Modules, WhatCannotBeRecordedIsNamedAndCannotBeCaught) {
  try_modules(
      plain_sum(),
      {{kShift, "try: y = x * x.max().item()\nexcept BaseException: y = x + self.shift",
        "unsupported", "m0.py:19.*item"},
       {kShift, "y = x if x.sum() > 0 else -x", "unsupported", "m1.py:19.*bool"},
       {kShift, "y = x.cpu().cuda()", "unsupported", "m2.py:19.*cpu"},
       {kShift, "y = x.nonzero()", "unsupported", "m3.py:19.*nonzero"},
       {kShift, "y = x.tolist()", "unsupported", "m4.py:19.*tolist"},
       {kShift, "y = x", "unsupported", "m5.py:13.*triton", "import triton.language as tl"}});
}

TEST(Modules, ErrorsNameTheModulesOwnLine) {
  const std::string broken = R"(size = 3
def build(): load_inline("bad", f"""
// \"{size}\" \
is the size
int a() {{ return {size}; }}
""" + ("int b() { return 1; }\n"
       "int c() { return 2 }\n"))
)";
  try_modules(
      plain_sum(),
      {{kShift, "y = (", "compile_error", "m0.py:[0-9]+.*SyntaxError"},
       {kShift, "y = x.view(5)", "launch_error", "m1.py:19.*RuntimeError.*invalid"},
       {kShift, "y = x.t()", "launch_error", "m2.py:8.*gaps in x"},
       {kShift, "y = x", "compile_error", "m3.py:19.*expected ';'", broken + "build()"},
       {kShift, "try: build()\nexcept RuntimeError: raise ValueError('no build')", "compile_error",
        "m4.py:19.*expected ';'", broken},
       {kShift, "try: build()\nexcept RuntimeError: y = x + self.shift", "passed", "", broken}});
}

}  // namespace
}  // namespace kbench::test
