#include "parse.h"

namespace kbench::test {
namespace {

using testing::HasSubstr;

const std::string kModule = "class ModelNew(nn.Module):\n  pass\n";

std::string fenced(const std::string& info, const std::string& code) {
  return "```" + info + "\n" + code + "```\n";
}

TEST(Fences, TheBlockKeepsItsLines) {
  const std::string code = "int marker;\n" + kLaunch;
  for (const std::string& reply : {
           "Here's one:\n" + fenced("cpp", code) + "It's fast.\n",
           "# if you like\n" + fenced("", code) + fenced("", "$ kbench run\n"),
           "Save it in kernels/*.hip\n" + fenced("HIP title=k", code),
           "Use \"\"\" and `this`\n~~~c++\n" + code + "~~~\n",
           "\n````cuda\n" + code + "/*\n```\n*/\n````\n" + fenced("python", kModule),
           "\nAs follows: " + fenced("{.cpp}", code) + fenced("bash", "ls src/*\n"),
           "\n" + fenced("cpp", code + "/* Usage:\n" + fenced("sh", "run\n") + "*/\n") + "Done.\n",
           "1. The kernel\n   ```cu\n   int marker;\n   " + kLaunch + "   ```\n",
           "Cut short\r\n\u00A0```cpp\u00A0\r\n" + code,
           "\n\n" + code + "```\nThe copy began inside the block.\n",
       }) {
    const KernelFile file = parse(reply);
    EXPECT_EQ(source_line(file, {"k.hip", 3}), "int marker;") << reply;
    EXPECT_EQ(file.pragmas.at(0).where.line, 4) << reply;
    EXPECT_EQ(source_line(file, {"k.hip", 1}), "") << reply;
  }
}

TEST(Fences, InAnOrdinaryFileAreText) {
  const std::string block = fenced("cpp", "int other;\n");
  for (const std::string& text :
       {"/*\n" + block + "*/\n", "auto s = R\"(\n" + block + ")\";\n",
        "#if 0\n" + block + "#endif\n",
        std::string("// ```cpp\n// int other;\n// ```\nint a = 1 +\n~~~b;\n")}) {
    EXPECT_THAT(parse(text + kLaunch).source, HasSubstr(text.substr(0, text.find("#endif"))));
  }
  const std::string module =
      "\"\"\"Use:\n" + fenced("python", "x = 1\n") + "\"\"\"\n# ```py\n" + kModule;
  for (const char* path : {"k.py", "source.hip"}) {
    EXPECT_EQ(parse_kernel_file(module, path, {}).source, module);
  }
}

TEST(Fences, HoldAnyForm) {
  using enum CandidateForm;
  const std::string bound = fenced("cpp", "PYBIND11_MODULE(a, m) {}\n");
  const std::string usage = fenced("python", "print(ModelNew())\n");
  const std::vector<std::tuple<std::string, std::string, CandidateForm>> rows{
      {"k.cu", bound + fenced("python", kModule), extension},
      {"k.PY", bound + bound + fenced("python", kModule) + usage, module},
      {"k.cu", fenced("", "extern \"C\" void solve() {}\n"), launcher},
      {"source.hip", "It's:\n" + fenced("cpp", "int a;\n") + fenced("", kModule), module},
      {"source.hip", fenced("py", "'''\n" + fenced("", "x\n") + "'''\n" + kModule), module},
  };
  for (const auto& [path, text, form] : rows) {
    EXPECT_EQ(parse_kernel_file(text, path, {}).form, form) << text;
  }
  EXPECT_EQ(parse_kernel_file("- So:\n  ```python\n  if a:\n    b\n  ```\n", "k.py", {}).source,
            "\n\nif a:\n  b\n");
}

TEST(Fences, SeveralBlocksOrNoneAreRefused) {
  EXPECT_THAT(refusal(fenced("cpp", kLaunch) + "or\n" + fenced("", kLaunch)),
              HasSubstr("k.hip:5: the file is ambiguous: it has 2 blocks of C++"));
  EXPECT_THAT(refusal(repeated(fenced("python", kModule), 3), "k.py"),
              HasSubstr("3 blocks of Python"));
  EXPECT_THAT(refusal("Run\n" + fenced("bash", "ls\n")),
              HasSubstr("k.hip:2: the file has code fences"));
  EXPECT_THAT(refusal(repeated(fenced("cpp", "/*\n") + "*/ " + fenced("py", "'''\n"), 5000)),
              HasSubstr("k.hip:"));
}

TEST(Spaces, BecomePlainOutsideData) {
  const KernelFile file = parse(
      "\u00A0\u2003int\u202Fa\u200B;\uFEFF\n"
      "auto\u00A0s =\u00A0R\"(\"\u00A0)\" \"\u00A0\";\n"
      "asm(\"s_nop\u00A0\" \"0\"); \\\u00A0\n\n"
      "#pragma\u00A0kbench\u3000zero\u00A0x\n" +
      kLaunch);
  EXPECT_THAT(file.source, HasSubstr("\n  int a;\nauto s = R\"(\"\u00A0)\" \"\u00A0\";\n"
                                     "asm(\"s_nop \" \"0\"); \\\n"));
  EXPECT_EQ(file.pragmas.at(0).where.line, 5);
  EXPECT_EQ(
      parse_kernel_file("class\u00A0ModelNew:\n\u00A0 a = '\u00A0' + f'{1\u00A0}'\n", "k.hip", {})
          .source,
      "class ModelNew:\n  a = '\u00A0' + f'{1 }'\n");
}

}  // namespace
}  // namespace kbench::test
