#include <gmock/gmock.h>

#include <cmath>

#include "host_call.h"
#include "kbench/core/error.h"
#include "support/process.h"

// Runs the random programs of programs/, which real Python has run too.
namespace kbench::test {
namespace {

// What the manual says is refused, although Python gives it a meaning.
bool is_documented_refusal(const std::string& cause) {
  return testing::Value(cause,
                        testing::ContainsRegex("more than (64|128) bits|is not real|"
                                               "supported only|NaN cannot be sorted|rows of"));
}

bool is_same_number(double ours, double theirs) {
  return ours == theirs || (std::isnan(ours) && std::isnan(theirs));
}

// Whether both gave it a result.
bool agrees_with_python(const nlohmann::json& program) {
  std::vector<double> expected;
  for (const auto& number : program["result"]) {
    expected.push_back(std::strtod(number.get<std::string>().c_str(), nullptr));
  }
  HostCall host;
  host.which.outputs[0] = {.name = "out", .dtype = DType::fp64, .shape = {std::ssize(expected)}};
  try {
    const std::vector<double> actual = host.result<double>(program["source"]);
    EXPECT_TRUE(std::ranges::equal(actual, expected, is_same_number))
        << testing::PrintToString(actual) << "\nis not Python's\n"
        << testing::PrintToString(expected);
    return true;
  } catch (const InputError& error) {
    const bool ran_to_its_end = error.cause().starts_with("forward() returns");
    EXPECT_TRUE(expected.empty() ? !ran_to_its_end : is_documented_refusal(error.cause()))
        << (expected.empty() ? "Python raises, but " : "") << error.what();
    EXPECT_GT(error.where().line, 0);
    return false;
  }
}

TEST(RandomPrograms, MeanWhatTheyMeanInPythonOrAreRefused) {
  const std::string python = KBENCH_TORCH_PYTHON;
  if (python.empty()) GTEST_SKIP() << "this LibTorch came without a Python";
  const Outcome real = run_program(
      {"/usr/bin/env", "-C", "tests/unit/reference", python, "-B", "-m", "programs", "1", "800"});
  ASSERT_EQ(real.exit_code, 0) << real.err;
  std::istringstream lines(real.out);
  int results = 0;
  for (std::string line; std::getline(lines, line);) {
    const nlohmann::json program = nlohmann::json::parse(line);
    SCOPED_TRACE(program["body"].get<std::string>());
    results += agrees_with_python(program) ? 1 : 0;
  }
  EXPECT_GT(results, 650);
}

}  // namespace
}  // namespace kbench::test
