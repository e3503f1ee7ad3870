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
  const std::string tasks = KBENCH_SOURCE_DIR "/tasks/";
  std::vector<OracleTrial> trials;
  for (const auto& config :
       find_tasks({tasks + "level1", tasks + "level2", tasks + "level3", tasks + "llm"})) {
    const Task task = load_task(config);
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
  nlohmann::json request = {{"task", trial.task.id}, {"shape", trial.which.outputs.at(0).shape}};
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

// The largest error of the reference, relative to the expected element plus the output's RMS.
double oracle_error(const OracleTrial& trial, const std::string& source, const std::string& stem) {
  std::vector<std::vector<double>> storage;  // Of any type: doubles only align it.
  std::vector<TensorView> inputs;
  for (const CaseTensor& input : trial.which.inputs) {
    storage.push_back(doubles_in(stem + ".input" + std::to_string(inputs.size())));
    inputs.push_back({storage.back().data(), input.dtype, input.shape});
  }
  const auto outputs =
      Reference(source, trial.task.reference_path).call(trial.which, inputs, Widening::to_fp64);
  const auto* actual = static_cast<const double*>(outputs->views().at(0).data);

  const std::vector<double> expected = doubles_in(stem + ".output");
  const double squares =
      std::inner_product(expected.begin(), expected.end(), expected.begin(), 0.0);
  const double rms = std::sqrt(squares / static_cast<double>(expected.size()));
  double worst = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (actual[i] == expected[i]) continue;
    const double error = std::abs(actual[i] - expected[i]) / (std::abs(expected[i]) + rms);
    if (std::isnan(error)) return error;
    worst = std::max(worst, error);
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
