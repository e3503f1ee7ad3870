#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "kbench/reference/reference.h"
#include "kbench/task/discovery.h"
#include "kbench/task/task.h"
#include "support/process.h"

// Compares the shipped references with the second versions in oracle/, which real PyTorch runs.
// Both sides work in fp64, so the bound can be far below any task's tolerance.
namespace kbench::test {
namespace {

constexpr double kOracleBound = 1e-5;  // Leaves room for a constant that a reference keeps in fp32.

struct OracleTrial {
  Task task;
  Case which;
};

std::vector<OracleTrial> smoke_trials() {
  std::vector<OracleTrial> trials;
  for (const auto& config : find_tasks({KBENCH_SOURCE_DIR "/tasks"})) {
    const Task task = load_task(config);
    if (task.id.starts_with("validation/")) continue;
    const std::size_t before = trials.size();
    for (const Case& which : make_cases(task, task.dtypes.front(), 1)) {
      if (which.kind == CaseKind::smoke) trials.push_back({task, which});
    }
    EXPECT_GT(trials.size(), before) << task.id << " has no smoke case";
  }
  return trials;
}

nlohmann::json oracle_request(const OracleTrial& trial) {
  const std::map<Init::Kind, std::string> kinds = {
      {Init::Kind::normal, "normal"},   {Init::Kind::uniform, "uniform"},
      {Init::Kind::randint, "randint"}, {Init::Kind::identity, "identity"},
      {Init::Kind::zeros, "zeros"},     {Init::Kind::either, "either"},
      {Init::Kind::causal, "causal"}};
  nlohmann::json request = {{"task", trial.task.id}};
  for (const CaseTensor& output : trial.which.outputs) {
    request["outputs"].push_back({{"shape", output.shape}, {"dtype", to_string(output.dtype)}});
  }
  for (const Dim& dim : trial.which.dims) {
    std::visit([&](const auto& value) { request["dims"][dim.name] = value; }, dim.value);
  }
  for (const CaseTensor& input : trial.which.inputs) {
    const Init& init = input.init;
    request["inputs"].push_back({{"shape", input.shape},
                                 {"dtype", to_string(input.dtype)},
                                 {"init", {kinds.at(init.kind), init.first, init.second}}});
  }
  return request;
}

std::vector<double> doubles_in(const std::string& path) {
  const std::string bytes = file_bytes(path);
  std::vector<double> values((bytes.size() + sizeof(double) - 1) / sizeof(double));
  std::memcpy(values.data(), bytes.data(), bytes.size());
  return values;
}

// The files STEM0, STEM1 and so on.
struct SavedTensors {
  SavedTensors(const std::vector<CaseTensor>& declared, const std::string& stem, bool widened) {
    for (const CaseTensor& tensor : declared) {
      storage.push_back(doubles_in(stem + std::to_string(views.size())));
      const DType dtype = widened && is_floating(tensor.dtype) ? DType::fp64 : tensor.dtype;
      views.push_back({storage.back().data(), dtype, tensor.shape});
    }
  }

  std::vector<std::vector<double>> storage;  // Of any type: doubles only align it.
  std::vector<TensorView> views;
};

std::vector<double> values_in(const TensorView& tensor) {
  const HeldTensor held =
      is_tiny_float(tensor.dtype) ? decode_tiny_floats(tensor) : contiguous_copy(tensor);
  const std::size_t width = size_of(held.view.dtype);
  std::vector<double> values(static_cast<std::size_t>(numel(held.view.shape)));
  for (std::size_t i = 0; i < values.size(); ++i) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, static_cast<const char*>(held.view.data) + i * width, width);
    values[i] = decode_element(held.view.dtype, bits);
  }
  return values;
}

// Where several answers are right, the oracle picks another, and `observe` must not tell them
// apart.
std::vector<std::vector<double>> compared_values(Reference& reference, const Case& which,
                                                 std::span<const TensorView> inputs,
                                                 std::span<const TensorView> outputs) {
  std::vector<std::vector<double>> compared;
  if (!which.observe) {
    std::ranges::transform(outputs, std::back_inserter(compared), values_in);
    return compared;
  }
  for (const Observed& one : reference.observe(which, inputs, outputs, Widening::to_fp64)) {
    const auto* output = std::get_if<std::size_t>(&one);
    compared.push_back(values_in(output ? outputs[*output] : std::get<HeldTensor>(one).view));
  }
  return compared;
}

// The largest error, relative to the expected element plus the tensor's RMS.
double largest_error(const std::vector<double>& actual, const std::vector<double>& expected) {
  const double squares =
      std::inner_product(expected.begin(), expected.end(), expected.begin(), 0.0);
  const double rms = std::sqrt(squares / static_cast<double>(expected.size()));
  double worst = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (actual.at(i) == expected[i]) continue;
    const double error = std::abs(actual[i] - expected[i]) / (std::abs(expected[i]) + rms);
    if (std::isnan(error)) return HUGE_VAL;
    worst = std::max(worst, error);
  }
  return worst;
}

double oracle_error(const OracleTrial& trial, const std::string& source, const std::string& stem) {
  const Case& which = trial.which;
  const SavedTensors inputs(which.inputs, stem + ".input", false);
  const SavedTensors answers(which.outputs, stem + ".output", true);
  Reference reference(source, trial.task.reference_path);
  const auto outputs = reference.call(which, inputs.views, Widening::to_fp64);
  const auto actual = compared_values(reference, which, inputs.views, outputs->views());
  const auto expected = compared_values(reference, which, inputs.views, answers.views);
  double worst = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    worst = std::max(worst, largest_error(actual.at(i), expected[i]));
  }
  return worst;
}

void expect_false_gelus_caught(const OracleTrial& trial, const std::string& stem) {
  const auto error_of = [&](const std::string& call) {
    const std::string source = "import torch.nn.functional as F\ndef forward(x):\n  return " + call;
    return oracle_error(trial, source, stem);
  };
  EXPECT_LE(error_of("F.gelu(x)"), kOracleBound);
  EXPECT_GT(error_of("F.relu(x)"), kOracleBound);
  EXPECT_GT(error_of("F.gelu(x, approximate='tanh')"), kOracleBound);
}

// One test, since starting Python takes longer than all the rest.
TEST(Oracle, AgreesWithEveryShippedReferenceAndWithNoFalseGelu) {
  const std::string python = KBENCH_TORCH_PYTHON;
  if (python.empty()) GTEST_SKIP() << "this LibTorch came without a Python";
  const std::vector<OracleTrial> trials = smoke_trials();
  nlohmann::json requests;
  for (const OracleTrial& trial : trials) requests.push_back(oracle_request(trial));
  const ScratchFolder folder;
  folder.write("requests.json", requests.dump());
  const Outcome real = run_program(
      {"/usr/bin/env", "-C", "tests/unit/reference", python, "-B", "-m", "oracle", folder.path()});
  ASSERT_EQ(real.exit_code, 0) << real;

  const auto stem = [&](std::size_t i) { return (folder.path() / std::to_string(i)).string(); };
  std::size_t gelu = trials.size();
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const auto& [task, which] = trials[i];
    EXPECT_LE(oracle_error(trials[i], task.reference_source, stem(i)), kOracleBound)
        << task.id << " " << which.name;
    if (task.id == "level1/gelu" && which.name == "smoke2") gelu = i;
  }
  expect_false_gelus_caught(trials.at(gelu), stem(gelu));
}

}  // namespace
}  // namespace kbench::test
