#include "kbench/core/file_source.h"
#include "parse.h"
#include "support/scratch_folder.h"

namespace kbench::test {
namespace {

TEST(Forms, AreToldApart) {
  using enum CandidateForm;
  const std::string model = "import torch  # /* it's\nclass ModelNew(nn.Module):\n  pass\n";
  const std::vector<std::tuple<std::string, std::string, CandidateForm>> rows{
      {"k.hip", "extern \"C\" void solve() {}\n" + kLaunch, pragmas},
      {"k.hip", "class ModelNew : Base {};\n" + kLaunch, pragmas},
      {"k.py", "x = 1\n", module},
      {"<request>", model, module},
      {"k.hip",
       "\xEF\xBB\xBF"
       "class ModelNew:\r\n  pass\r\n",
       module},
      {"k.cu", "#include <torch/extension.h>\nPYBIND11_MODULE(a, m) {}", extension},
      {"k.cu", "class ModelNew : Base {};\nextern \"C\" void f();\nTORCH_LIBRARY(a, m) {}",
       extension},
      {"k.cu", "extern \"C\" void solve(float* x) { k<<<1, 1>>>(x); }", launcher},
      {"k.cu", "#ifdef __cplusplus\nextern \"C\" {\n#endif\nint run() { return 0; }\n}", launcher},
      {"k.cu", "#define API extern \"C\"\nAPI void go() {}", launcher},
  };
  for (const auto& [path, text, form] : rows) {
    EXPECT_EQ(parse_kernel_file(text, path, {}).form, form) << text;
  }
  EXPECT_EQ(parse_kernel_file(model, "k.py", {}).source, model);
}

TEST(Forms, AFileThatFitsNoneIsToldOfAll) {
  for (const char* text :
       {"extern \"C\" __global__ void k() {}", "// PYBIND11_MODULE\nvoid f() { k<<<1, 1>>>(); }",
        "#include <torch/extension.h>\n"}) {
    for (const char* form :
         {"#pragma kbench launch", "PYBIND11_MODULE", "extern \"C\"", "ModelNew"}) {
      EXPECT_THAT(refusal(text), testing::HasSubstr(form));
    }
  }
}

TEST(Forms, ALaunchInAHeaderMakesAPragmaFile) {
  const ScratchFolder folder;
  folder.write("launch.h", kLaunch);
  const std::string path = folder.path() / "k.hip";
  const std::string text = "#include \"launch.h\"\nextern \"C\" void solve() {}\n";
  EXPECT_EQ(parse_kernel_file(text, path, {}).form, CandidateForm::pragmas);
  EXPECT_THAT(refusal(text + "#include <ATen/ATen.h>\n", path),
              testing::HasSubstr("k.hip:3: ATen"));
}

TEST(Forms, AQuotedHeaderThatIsNoFileIsTheSystems) {
  FileSource files;
  const KernelFile unit =
      parse_source_unit("#include \"torch/extension.h\"\n#include \"mma.h\"\n", "k.cu", {}, files);
  EXPECT_THAT(unit.source, testing::HasSubstr("#include <torch/extension.h>\n"));
  EXPECT_THAT(unit.source, testing::HasSubstr("#include <mma.h>\n"));
}

}  // namespace
}  // namespace kbench::test
