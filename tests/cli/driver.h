#pragma once

#include <gmock/gmock.h>

#include "support/process.h"
#include "support/some_gpu.h"

// Runs the real executable, and reads its results.
namespace kbench::test {

using nlohmann::json;
using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

inline constexpr const char* kGelu = "tests/tasks/gelu";
inline constexpr const char* kTwice = "tests/tasks/twice";

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline Outcome run_kbench(const Words& arguments, Environment environment = {}) {
  environment.emplace("XDG_CACHE_HOME", KBENCH_TEST_CACHE);
  const char* wrapper = std::getenv("KBENCH_TEST_WRAPPER");  // Such as scripts/rocm7.sh.
  return run_program(Words{wrapper != nullptr ? wrapper : KBENCH_EXECUTABLE} + arguments,
                     environment);
}

// Standard output is then JSON.
inline Outcome run_for_json(const Words& arguments) {
  return run_kbench(arguments + Words{"--json", "-"});
}

// --kernel for each of tests/kernels/FOLDER/NAME.hip.
inline Words kernels(const std::string& folder, const Words& names) {
  Words flags;
  for (const std::string& name : names) {
    flags.emplace_back("--kernel");
    flags.emplace_back(std::filesystem::path("tests/kernels") / folder / (name + ".hip"));
  }
  return flags;
}

// One text field of every record.
inline Words column(const json& records, const std::string& field) {
  Words values;
  for (const json& record : records) values.push_back(record.at(field));
  return values;
}

inline std::string text_of(const json& record, const char* field) { return record.at(field); }

inline json results_of(const Outcome& outcome) { return outcome.json().at("results"); }

inline json only_result(const Outcome& outcome) {
  const json results = results_of(outcome);
  if (results.size() != 1) throw std::runtime_error("not one result:\n" + outcome.out);
  return results[0];
}

inline json case_named(const json& result, const std::string& name) {
  for (const json& one : result.at("cases")) {
    if (one.at("name") == name) return one;
  }
  throw std::runtime_error("no case " + name + " in " + result.dump(2));
}

// A copy of the task `twice` in FOLDER/NAME, with one file replaced.
inline std::string changed_task(const ScratchFolder& folder, const std::string& name,
                                const std::string& file, std::string_view text) {
  const std::filesystem::path task = folder.path() / name;
  std::filesystem::copy(std::filesystem::path(KBENCH_SOURCE_DIR) / kTwice, task);
  folder.write(task / file, text);
  return task;
}

// `compiler` is a key of the doctor's "compilers".
inline bool has_compiler(const std::string& compiler) {
  const json found = run_for_json({"doctor", "--check", "none"}).json();
  return found.at("compilers").at(compiler).at("available");
}

// A test that runs on the CPU device, and again on a GPU: the machine's, or else an emulated one.
class OnDevice : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (!on_emulated_gpu()) return;
    emulated_.emplace();
    if (!EmulatedGpus::were_built()) GTEST_SKIP() << "no GPU";
  }

  static bool on_gpu() { return GetParam() == "gpu"; }
  static bool on_real_gpu() { return on_gpu() && has_real_gpu(); }
  static bool on_emulated_gpu() { return on_gpu() && !has_real_gpu(); }

  static Outcome judge(const Words& arguments) {
    return run_for_json(Words{"run", "--device", GetParam(), "--seed", "1"} + arguments);
  }

  // For tasks of real sizes, which would take an emulated GPU hours.
  static Outcome judge_large(const Words& arguments) {
    return judge(on_emulated_gpu() ? arguments + Words{"--cases", "smoke", "--no-hidden"}
                                   : arguments);
  }

 private:
  std::optional<EmulatedGpus> emulated_;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name being declared.
#define KBENCH_ON_EACH_DEVICE(Suite)                               \
  using Suite = OnDevice;                                          \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("cpu", "gpu"), \
                           [](const auto& device) { return device.param; })
// NOLINTEND(bugprone-macro-parentheses)

inline Outcome judge_on_cpu(const Words& arguments) {
  return run_for_json(Words{"run", "--device", "cpu"} + arguments);
}

}  // namespace kbench::test
