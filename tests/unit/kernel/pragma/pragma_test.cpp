#include <random>

#include "unit/kernel/parse.h"

namespace kbench::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(Pragmas, AreFoundHoweverTheyAreWritten) {
  for (const char* text : {
           "#pragma kbench launch k<<<1, 64>>>(x)",
           "\xEF\xBB\xBF#pragma kbench launch k<<<1, 64>>>(x)\r\n",
           "  #  pragma \t kbench\tlaunch k <<< 1 , 64 >>> ( x ) ;\n",
           "#pragma kbench launch k<<<1, /* a\n b */ 64>>>(x)  // (why\n",
           "#pragma kbench launch \\  \n  k<<<1, 6\\\n4>>>(x)\n",
           "/* c */ #pragma kbench launch k<<<dim3(1), {64}, 0, 0>>>(x)\n",
           "#pragma kbench launch k<<<1, 64>>>(x)\nint n = 1'000; char c = '\"'; /* \" */\n",
       }) {
    const KernelFile file = parse(text);
    ASSERT_EQ(file.pragmas.size(), 1) << text;
    const auto& launch = std::get<LaunchPragma>(file.pragmas[0].action);
    EXPECT_EQ(launch.kernel, "k");
    EXPECT_EQ(launch.block.at(0).text(), "64");
    EXPECT_EQ(launch.arguments.at(0).text, "x");
    EXPECT_EQ(file.pragmas[0].where.line, 1);
    EXPECT_THAT(file.source, Not(HasSubstr("kbench")));
  }
}

TEST(Pragmas, AreIgnoredInCommentsAndStrings) {
  for (const char* text : {
           "// #pragma kbench zero x\n",
           "// continued \\\n#pragma kbench zero x\n",
           "/*\n#pragma kbench zero x\nk<<<1, 1>>>();\n*/\n",
           "auto s = R\"a(\n)\"\n#pragma kbench zero x\n)a\";\n",
           "auto s = \"/* \\\" <<<\";\n",
           "#if 0\nit's dead\n#endif\n",
           "friend S operator<<<T>(S, T);\n",
       }) {
    EXPECT_EQ(parse(text + kLaunch).pragmas.size(), 1) << text;
  }
}

TEST(Pragmas, LeaveTheOtherLinesWhereTheyWere) {
  const KernelFile file =
      parse("int a;\n#pragma kbench tune T 1, \\\n -2 float\nint b;\n" + kLaunch);
  EXPECT_EQ(file.source, "#line 1 \"k.hip\"\nint a;\n\n\nint b;\n\n");
  EXPECT_THAT(file.pragmas[0].as<TunePragma>()->values, ElementsAre("1", "-2", "float"));
  EXPECT_EQ(source_line(file, {"k.hip", 4}), "int b;");
  EXPECT_EQ(source_line(file, {"k.hip", 40}), "");
}

TEST(Pragmas, FaultsNameTheLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"\n#pragma kbench lanuch k",
       "k.hip:2: unknown kbench pragma 'lanuch'; did you mean 'launch'"},
      {"#pragma kbench launch k(x)", "k.hip:1: expected `#pragma kbench launch NAME<<<"},
      {"#pragma kbench launch k<<<1>>>(x)", "expected"},
      {"#pragma kbench launch k<<<1, 1>>>(x) when B", "expected"},
      {"#pragma kbench launch k<<<1, 1>>>(x,\n y)", "missing ')'"},
      {"#pragma kbench launch k<<<1, 1>>>(x,)", "empty argument"},
      {"#pragma kbench launch k<<<1, 1, 0, s>>>(x)", "no stream"},
      {"#pragma kbench launch k<<<dim3(1, 1, 1, 1), 1>>>(x)", "one to three"},
      {"#pragma kbench launch k<<<1, 1>>>((void*)x + 1)", "void* takes no offset"},
      {"#pragma kbench launch k<<<1, 1>>>({1, , 2})", "empty argument"},
      {"#pragma kbench launch k<<<1, 1>>>(Params{.n = 1})", "'.n = 1' names a field"},
      {"#pragma kbench scratch s[4]", "scratch TYPE NAME[COUNT]"},
      {"#pragma kbench let a 4", "let NAME = EXPR"},
      {"#pragma kbench tune T", "tune NAME V1"},
      {"#ifdef A\n" + kLaunch + "#endif", "k.hip:2: a kbench pragma cannot be inside #if"},
      {"#include <torch/extension.h>", "k.hip:1: torch/extension.h cannot be included"},
      {"void f() {\n k<<<1, 1>>>(); }", "k.hip:2: a launch from host code"},
      {"hipLaunchKernelGGL(k);", "docs/guide/kernels.md"},
      {"int a;", "declares no launch"},
      {"\n/* open", "k.hip:2: this comment never ends"},
      {"#endif", "#endif without #if"},
      {"#if 1\n", "k.hip:1: #if without #endif"},
      {repeated(kLaunch, 1001), "more than 1000 launches"},
      {repeated("#pragma kbench zero x\n", 5000), "more than 4096"},
      {"#pragma kbench let a = " + repeated("(", 9999), "nest more than 64"},
      {"#pragma kbench launch k" + repeated("<T", 999) + repeated(">", 999) + "<<<1, 1>>>()",
       "nest more than 64"},
  };
  for (const auto& [text, message] : rows) EXPECT_THAT(refusal(text), HasSubstr(message));
}

TEST(Pragmas, HostCodeInsideAnIfIsLeftToThePreprocessor) {
  const KernelFile file =
      parse("#ifdef MAIN\n#include <ATen/ATen.h>\nk<<<1, 1>>>();\n#endif\n" + kLaunch);
  EXPECT_THAT(file.source, HasSubstr("#line 2 \"k.hip\"\n#error \"ATen/ATen.h cannot"));
  EXPECT_THAT(file.source, HasSubstr("#line 3 \"k.hip\"\n#error \"a launch from host code"));
}

TEST(Pragmas, DamagedTextIsParsedOrRefusedWithAPlace) {
  const std::string original =
      "auto s = R\"(a)\"; /* c */\n#pragma kbench scratch dtype(x) s[B]\n#pragma kbench launch "
      "a::k<T<1, B>, B < 2><<<dim3(1, 2), 64>>>(static_cast<char*>(&x[1]) + 2, (int)B) if B\n";
  const std::string_view marks = "<>()[]{},*&\\\"'#/ \n;:";
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text = original;
    for (int edit = 0; edit < 2; ++edit) {
      const std::size_t at = random() % text.size();
      text.replace(at, random() % 6, random() % 2, marks[random() % marks.size()]);
    }
    EXPECT_THAT(refusal(text), testing::AnyOf("accepted", testing::StartsWith("k.hip:"))) << text;
  }
}

TEST(SourceNames, ConstantsAreThoseOutsideFunctions) {
  const KernelFile file = parse(
      "#define A 1\n#define F(x) x\n#define T float\nconstexpr int B = 2, C{3};\nenum { D };\n"
      "namespace { const int E = 4; }\nstruct S { static constexpr int G = 1; };\n"
      "extern \"C\" __global__ void k(const int H = 1) { const int I = 2; }\n" +
      kLaunch);
  EXPECT_THAT(file.names.constants, ElementsAre("A", "B", "C", "D", "E"));
}

}  // namespace
}  // namespace kbench::test
