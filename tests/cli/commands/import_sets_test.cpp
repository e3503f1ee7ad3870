#include <fmt/format.h>

#include "driver.h"

namespace kbench::test {
namespace {

// In Atrex-Bench's form: a mean over each of several runs of fp8 rows.
void write_segment_means(const ScratchFolder& folder, const std::string& name,
                         const std::string& result) {
  folder.write(name + "/reference.py", fmt::format(R"(import torch
class Model(torch.nn.Module):
    def __init__(self, mode):
        super().__init__()
        self.mode = mode
    def forward(self, rows, ends):
        bounds = [0] + ends.tolist()  # Kept as written.
        parts = [rows[a:b].float() for a, b in zip(bounds, bounds[1:])]
        means = torch.stack([getattr(part, self.mode)(0) for part in parts])
        return {}
)",
                                                   result));
  folder.write(name + "/input.py", R"(import torch
def _make_inputs(lengths, heads, width=16):
    rows = torch.randn(sum(lengths), (heads + 2) * width, device='cuda')
    ends = torch.tensor(lengths, dtype=torch.int32, device='cuda').cumsum(0).int()
    return {'rows': rows.to(torch.float8_e4m3fn), 'ends': ends}
)");
  folder.write(name + "/shapes.json", R"({
"0": {"init_kwargs": {"mode": "mean"}, "input_kwargs": {"lengths": [70001], "heads": 8}},
"1": {"init_kwargs": {"mode": "mean"}, "input_kwargs": {"lengths": [9, 900], "heads": 13}}})");
}

constexpr const char* kSharedChecks = R"(import torch
def verbose_allclose(received, expected, rtol=1e-5, atol=1e-8):
    return [] if torch.allclose(received, expected, rtol, atol) else ["they differ"]
class Exact:
    def __enter__(self):
        torch.backends.cudnn.allow_tf32 = False
    def __exit__(self, *failure):
        pass
)";

void write_contest_problem(const ScratchFolder& folder, const std::string& name,
                           const std::string& reference, const std::string& more = "") {
  folder.write(name + "/../utils.py", kSharedChecks);
  folder.write(name + "/reference.py", reference);
  folder.write(name + "/task.yml", R"(files:
  - {"name": "utils.py", "source": "../utils.py"}
tests:
  - {"m": 3, "n": 16, "seed": 1}
benchmarks:
  - {"m": 30000, "n": 4096, "seed": 2}
  - {"m": 1000, "n": 512, "seed": 3}
)" + more);
}

// A column-major input, one that is updated, and room for a result.
constexpr const char* kAccumulatingProblem = R"(import torch
from utils import Exact, verbose_allclose
def generate_input(m, n, seed):
    source = torch.Generator(device='cuda').manual_seed(seed)
    x = torch.randn(n, m, device='cuda', generator=source).T
    return x, torch.rand(m, n, generator=source), torch.empty(m, n, device='cuda')
def ref_kernel(data):
    with Exact():
        x, total, twice = data
        total += x
        twice[...] = 2 * x
        return twice
def check_implementation(data, output):
    return " ".join(verbose_allclose(output, 2 * data[0], rtol=2e-3, atol=1e-3))
)";

// Either sign is right.
constexpr const char* kRoots = R"(import torch
def generate_input(m, n, seed):
    torch.manual_seed(seed)
    return torch.rand(m, n, device='cuda') + 1
def ref_kernel(data):
    return data.sqrt()
def check_implementation(data, output):
    return bool((output * output - data).abs().max() < 1e-4), "these are no roots"
)";

std::string root_kernel(const std::string& value) {
  return fmt::format(R"(__global__ void root(const float* x, float* out, long n) {{
  const long i = blockIdx.x * 256L + threadIdx.x;
  if (i < n) out[i] = {};
}}
#pragma kbench launch root<<<cdiv(numel(data), 256), 256>>>(data, data_out, numel(data))
)",
                     value);
}

json operand_of(const json& shape, const char* dtype) {
  return {{"shape", shape}, {"dtype", dtype}};
}

// In FlashInfer-Bench's form. Its reference insists on all that a page table promises.
nlohmann::ordered_json paged_definition() {
  nlohmann::ordered_json made{{"name", "paged"}, {"reference", R"(import torch
def run(q, cache, q_indptr, page_indptr, page_indices, last_page_len, gain):
    out = torch.empty_like(q)
    assert len(page_indices.unique()) == len(page_indices)
    for i in range(len(last_page_len)):
        first, end = q_indptr[i], q_indptr[i + 1]
        rows = cache[page_indices[page_indptr[i]:page_indptr[i + 1]]].flatten(0, 1)
        count = len(rows) - 4 + int(last_page_len[i])
        assert 1 <= last_page_len[i] <= 4 and 0 < end - first <= count
        out[first:end] = q[first:end] * gain + rows[count - (end - first):count]
    return out
)"}};
  for (const char* axis : {"batch_size", "bounds", "tokens", "used", "pool"})
    made["axes"][axis]["type"] = "var";
  made["axes"]["page_size"] = {{"type", "const"}, {"value", 4}};
  made["axes"]["width"] = {{"type", "expr"}, {"expression", "page_size ** 2"}};
  made["constraints"] = {"tokens == q_indptr[-1].item()", "used == page_indptr[-1].item()"};
  auto& inputs = made["inputs"];
  inputs["q"] = operand_of(json::array({"tokens", "width"}), "float32");
  inputs["cache"] = operand_of({"pool", "page_size", "width"}, "float32");
  for (const char* name : {"q_indptr", "page_indptr"})
    inputs[name] = operand_of({"bounds"}, "int32");
  inputs["page_indices"] = operand_of({"used"}, "int32");
  inputs["last_page_len"] = operand_of({"batch_size"}, "int32");
  inputs["gain"] = operand_of(nullptr, "float32");
  inputs["gain"]["description"] = "By default 1/sqrt(width).";
  made["outputs"]["out"] = operand_of(json::array({"tokens", "width"}), "float32");
  return made;
}

std::string definition_of(const std::string& reference, const char* dtype = "float32",
                          int width = 32) {
  return json{{"axes", {{"M", {{"type", "var"}}}, {"N", {{"type", "const"}, {"value", width}}}}},
              {"inputs", {{"x", operand_of(json::array({"M", "N"}), dtype)}}},
              {"outputs", {{"y", operand_of(json::array({"M", "N"}), "float32")}}},
              {"reference", "import torch\ndef run(x):\n  " + reference + "\n"}}
      .dump();
}

bool has_no_python(const Outcome& outcome) {
  return outcome.err.find("importing needs a Python") != std::string::npos;
}

TEST(ImportSets, EachFormBecomesATaskOrIsRefusedWithItsCause) {
  const ScratchFolder folder;
  write_segment_means(folder, "in/means", "{'means': means}");
  write_contest_problem(folder, "in/contest/accumulate", kAccumulatingProblem);
  folder.write("in/definitions/paged.json", paged_definition().dump());
  folder.write("in/definitions/wide.json", definition_of("return x.relu()", "float32", 1 << 24));
  folder.write("in/workloads/wide.jsonl", R"({"workload": {"axes": {"M": 7}}}
{"axes": {"M": 3}, "tolerance": {"max_rtol": 0.02, "required_matched_ratio": 0.99}})");

  write_segment_means(folder, "in/bad/ragged", "means[means > 0]");
  write_segment_means(folder, "in/bad/shapes", "means");
  folder.write("in/bad/shapes/shapes.json", "{\n\"0\": {,}\n}");
  write_contest_problem(folder, "in/bad/ranks", kRoots, "multi_gpu: true\n");
  folder.write("in/bad/sample.json", definition_of("return torch.multinomial(x, 1)"));
  folder.write("in/bad/triton.json", definition_of("import triton\n  return triton.jit(x)"));
  folder.write("in/bad/codes.json", definition_of("return x.float()", "int8"));
  folder.write("in/bad/raises.json", definition_of("return x.view(5, 7, 11)"));
  folder.write("in/bad/huge.json", definition_of("return x.view(-1, 1 << 26)", "float32", 1 << 26));

  const std::filesystem::path out = folder.path() / "out";
  const Outcome outcome = run_for_json({"import", folder.path() / "in", "--output", out});
  if (has_no_python(outcome)) GTEST_SKIP() << "no Python with PyTorch";
  EXPECT_EQ(outcome.exit_code, 2);
  ASSERT_EQ(outcome.json().at("summary"), (json{{"passed", 4}, {"weak", 0}, {"total", 12}}))
      << outcome;
  const std::map<std::string, std::pair<std::string, std::string>> refusals{
      {"bad/ragged", {"data_dependent", "the shape of out depends on the inputs' values"}},
      {"bad/shapes", {"syntax_error", "shapes.json:2: "}},
      {"bad/ranks", {"unsupported", "several GPUs"}},
      {"bad/sample", {"random", "samples with multinomial"}},
      {"bad/triton", {"unsupported", "it calls triton"}},
      {"bad/codes", {"bad_inputs", "which values of x are valid"}},
      {"bad/raises", {"raised", "raises.json/reference:3: RuntimeError"}},
      {"bad/huge", {"too_large", "256 MiB"}}};
  for (const json& result : results_of(outcome)) {
    const auto refusal = refusals.find(text_of(result, "task"));
    if (refusal == refusals.end()) continue;
    EXPECT_EQ(result.at("reason"), refusal->second.first) << result;
    EXPECT_THAT(text_of(result, "message"), HasSubstr(refusal->second.second));
  }

  EXPECT_THAT(file_bytes(out / "means/config.yaml"),
              AllOf(HasSubstr("rows: {shape: [rows_size0, (heads + 2) * 16], dtype: fp8_e4m3}"),
                    HasSubstr("rows_size0: 70001"), HasSubstr("vary: {heads: [1, 13]}")));
  EXPECT_THAT(file_bytes(out / "means/reference.py"), HasSubstr("# Kept as written."));
  EXPECT_THAT(file_bytes(out / "contest/accumulate/config.yaml"),
              AllOf(HasSubstr("x: {shape: [m, n], strides: [1, m]}"),
                    HasSubstr("outputs:\n  twice: {shape: [m, n], tolerance: {rtol: 0.002, atol: "
                              "0.001}}\n  total: {}\n"),
                    HasSubstr("cases:\n  - {m: 1000, n: 512}\n  - {m: 30000, n: 4096}\n")));
  EXPECT_THAT(file_bytes(out / "definitions/paged/config.yaml"),
              AllOf(HasSubstr("gain: 0.25"), HasSubstr("bounds: batch_size + 1")));
  EXPECT_EQ(
      judge_on_cpu({out / "definitions/paged", "--baseline-only", "--case", "case2"}).exit_code, 0);
  EXPECT_THAT(file_bytes(out / "definitions/wide/config.yaml"),
              AllOf(HasSubstr("{rtol: 0.02, atol: 0.01, outliers: 0.01}"),
                    HasSubstr("cases:\n  - {N: 16777216, M: 3}\n  - {N: 16777216, M: 7}\n")));
}

TEST(ImportSets, ARunImportsOnTheFlyAndAppliesTheSourcesOwnCheck) {
  const ScratchFolder folder;
  write_contest_problem(folder, "contest/roots", kRoots);
  const auto judged = [&](const std::string& path, const std::string& value) {
    return judge_on_cpu({folder.path() / path, "--case", "smoke1", "--kernel",
                         folder.write("root.hip", root_kernel(value))});
  };
  const Outcome right = judged("contest/roots", "-sqrtf(x[i])");
  if (has_no_python(right)) GTEST_SKIP() << "no Python with PyTorch";
  EXPECT_EQ(only_result(right).at("status"), "passed") << right;
  EXPECT_EQ(only_result(right).at("task"), "roots");
  const json wrong = only_result(judged("contest/roots/task.yml", "x[i]"));
  EXPECT_EQ(wrong.at("status"), "wrong");
  EXPECT_THAT(text_of(wrong, "message"), HasSubstr("these are no roots"));
}

}  // namespace
}  // namespace kbench::test
