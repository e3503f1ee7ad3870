#pragma once

#include "driver.h"

namespace kbench::test {

// A user's folder of tasks and kernels, in which kbench runs with relative paths.
class InWorkFolder : public testing::Test {
 protected:
  static std::string kernel_times(const std::string& factor, const std::string& preamble = "") {
    return preamble +
           "\n__global__ void scale(const float* x, float* out) { out[blockIdx.x] = " + factor +
           " * x[blockIdx.x]; }\n#pragma kbench launch scale<<<N, 1>>>(x, out)\n";
  }
  static std::string reference_times(const std::string& factor) {
    return "def forward(x):\n    return x * " + factor + "\n";
  }

  // It multiplies by `factor`, and its own kernel by 2.
  void add_task(const std::string& task, const std::string& factor = "2") const {
    folder.write(task + "/config.yaml",
                 file_bytes(std::filesystem::path(KBENCH_SOURCE_DIR) / kTwice / "config.yaml"));
    folder.write(task + "/reference.py", reference_times(factor));
    folder.write(task + "/kernel.hip", kernel_times("2"));
  }

  [[nodiscard]] std::filesystem::path at(const std::string& name) const {
    return folder.path() / name;
  }

  [[nodiscard]] Process start(const Words& arguments, Environment environment = {},
                              std::string_view input = "") const {
    environment.emplace("XDG_CACHE_HOME", KBENCH_TEST_CACHE);
    return Process(Words{"/usr/bin/env", "-C", folder.path(), KBENCH_EXECUTABLE} + arguments,
                   environment, input);
  }
  Outcome finish(const Words& arguments) const { return start(arguments).wait(); }
  [[nodiscard]] Outcome with_json(const Words& arguments) const {
    return finish(arguments + Words{"--json", "-"});
  }

  ScratchFolder folder;
  const Words run{"run", "--device", "cpu"};
};

}  // namespace kbench::test
