#include <boost/algorithm/string/replace.hpp>

#include "parse.h"
#include "support/scratch_folder.h"

namespace kbench::test {
namespace {

// Each @ is a pragma. Gives the lines of those that count.
std::string counted(std::string text) {
  boost::replace_all(text, "@", "#pragma kbench zero x");
  boost::replace_all(text, ";", "\n");
  text += "\n" + kLaunch;
  if (refusal(text).find("cannot be inside #if") != std::string::npos) return "refused";
  std::string lines;
  for (const Pragma& pragma : parse(text).pragmas) {
    if (pragma.as<ZeroPragma>() != nullptr) lines += std::to_string(pragma.where.line);
  }
  return lines;
}

TEST(Conditionals, APragmaCountsWhereTheTextAloneTells) {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"#if 0;@;#pragma kbench broken (;#endif", ""},
      {"#if 0 // old;@;#else;@;#endif", "4"},
      {"#if 1;@;#elif A;@;#else;@;#endif", "2"},
      {"#if false;@;#elif (1);@;#endif", "4"},
      {"#if 0;#if A;@;#else;@;#endif;#endif;@", "8"},
      {"#if A;#if !1;@;#endif;#endif", ""},
      {"#if 0 && defined(A) || B and 0;@;#endif", ""},
      {"#if !0 || A;@;#endif", "2"},
      {"#if 0 || A;@;#endif", "refused"},
      {"#if 0 + A;@;#endif", "refused"},
      {"#if 0 && A ? 0 : 1;@;#endif", "refused"},
      {"#if 0;#elif A;#else;@;#endif", "refused"},
      {"#include <cmath>;#ifndef G;#define G;@;#endif;@", "46"},
      {"#if !defined(G);#define G 1;@;#endif;#ifndef G;#define G;@;#endif", "3"},
      {"#ifndef TILE;#define TILE 64;@;#endif", "refused"},
      {"#if A;#define G;#endif;#ifndef G;#define G;@;#endif", "refused"},
      {"#ifndef __HIPCC__;#define __HIPCC__;@;#endif", "refused"},
  };
  for (const auto& [text, lines] : rows) EXPECT_EQ(counted(text), lines) << text;
}

TEST(Conditionals, AnOldLaunchDecidesNoForm) {
  const std::string old = "#if 0\n" + kLaunch + "#endif\n";
  EXPECT_EQ(parse(old + "extern \"C\" void solve() { k<<<1, 1>>>(); }").form,
            CandidateForm::launcher);
  EXPECT_THAT(refusal(old), testing::HasSubstr("declares no launch"));
}

TEST(Conditionals, AHeaderWithAGuardAfterItsIncludesCountsOnce) {
  const ScratchFolder folder;
  folder.write("a.h", "#include <cmath>\n#ifndef A_H\n#define A_H\n" + kLaunch + "#endif\n");
  const std::string text = "#if 0\n#include \"a.h\"\n#endif\n" + repeated("#include \"a.h\"\n", 2);
  EXPECT_EQ(parse_kernel_file(text, folder.path() / "k.hip", {}).pragmas.size(), 1);
}

}  // namespace
}  // namespace kbench::test
