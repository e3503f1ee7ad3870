#pragma once

#include <fmt/format.h>

#include "driver.h"

namespace kbench::test {

// A candidate of each form with host code, for the task `twice`. They multiply by `factor`. The
// module builds a file that lies beside it. Gives --kernel for each.
inline Words write_host_forms(const ScratchFolder& folder, const std::string& factor) {
  const std::string kernel = fmt::format(
      "__global__ void twice(const float* x, float* out) {{ out[blockIdx.x] = {} * x[blockIdx.x]; "
      "}}\n",
      factor);
  const std::string extension =
      folder.write("forms/extension.cu", "#include <torch/extension.h>\n" + kernel + R"(
torch::Tensor forward(torch::Tensor x) {
  auto out = torch::empty_like(x);
  twice<<<x.numel(), 1>>>(x.data_ptr<float>(), out.data_ptr<float>());
  return out;
}
PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &forward); }
)");
  const std::string launcher = folder.write("forms/launcher.hip", kernel + R"(
extern "C" void solve(const float* x, float* out, int N) { twice<<<N, 1>>>(x, out); }
)");
  const std::string module = folder.write("forms/module.py", R"(
import os
import torch
from torch.utils.cpp_extension import load

built = load("twice", [os.path.join(os.path.dirname(os.path.abspath(__file__)), "extension.cu")])

class ModelNew(torch.nn.Module):
    def forward(self, x):
        return built.forward(x)
)");
  return {"--kernel", extension, "--kernel", launcher, "--kernel", module};
}

inline void expect_host_forms(const json& results, const std::string& status) {
  EXPECT_THAT(column(results, "form"), ElementsAre("extension", "launcher", "module"));
  EXPECT_THAT(column(results, "status"), Each(status)) << results;
}

}  // namespace kbench::test
