#include "kbench/kernel/scanner.h"

#include <gmock/gmock.h>

#include "kbench/kernel/code_tokens.h"

namespace kbench {
namespace {

using testing::ElementsAre;
using Form = ScannedText::Form;

std::vector<std::string> token_texts(std::string_view text, Form form = Form::as_written) {
  const ScannedText scanned(text, form);
  std::vector<std::string> texts;
  texts.reserve(scanned.tokens().size());
  for (const Token& token : scanned.tokens()) texts.emplace_back(token.text);
  return texts;
}

TEST(Scanner, KeepsNumbersLiteralsAndLaunchBracketsWhole) {
  EXPECT_THAT(token_texts("a::k<<<1'000.5f, '\"'>>>(\"x\\\"//\") /* b */ $c // d"),
              ElementsAre("a", "::", "k", "<<<", "1'000.5f", ",", "'\"'", ">", ">", ">", "(",
                          "\"x\\\"//\"", ")", "$c"));
  EXPECT_THAT(token_texts("u8R\"x(\n)\" )x\" FOUR\"(\" don't\nnext"),
              ElementsAre("u8R\"x(\n)\" )x\"", "FOUR", "\"(\"", "don", "'t", "next"));
}

TEST(Scanner, AContinuationJoinsTokensButKeepsTheirOffsets) {
  const ScannedText scanned("#def\\\nine A \\\n1 /\\\n/ c \\\nd\nb");
  ASSERT_EQ(scanned.lines().size(), 2U);
  const LogicalLine& line = scanned.lines()[0];
  EXPECT_EQ(line.directive(), "define");
  EXPECT_EQ(line.text_from(2), "A 1");
  EXPECT_EQ(line.last, 5);
  EXPECT_EQ(line.tokens[1].begin, 1U);
  EXPECT_EQ(line.tokens[1].end, 9U);
  EXPECT_EQ(line.tokens[3].line, 3);
}

TEST(Scanner, NothingIsContinuedInARawStringOrAfterPreprocessing) {
  EXPECT_EQ(token_texts("R\"x()x\\\n\" /* )x\" after */").at(1), "after");
  EXPECT_THAT(token_texts("a\\\nb", Form::preprocessed), ElementsAre("a", "\\", "b"));
}

TEST(Scanner, SaysWhatIsLeftOpen) {
  EXPECT_EQ(ScannedText("a\n/*/ b\n").left_open().value_or(Token{}).line, 2);
  EXPECT_EQ(ScannedText("\n\nR\"(\n").left_open().value_or(Token{}).line, 3);
  EXPECT_FALSE(ScannedText("/**/ \"open").left_open());
}

TEST(Scanner, FollowsLineMarks) {
  const std::string odd = "a\"b\\n\t.h";
  const std::string text = "#line 1 \"k.hip\"\nx\n" + line_mark({odd, 7}) + "\n y;\n#line 20\nz\n";
  const ScannedText scanned(text);
  const CodeTokens code(scanned);
  EXPECT_EQ(scanned.main_file(), "k.hip");
  EXPECT_EQ(to_string(scanned.where(code.token(1))), odd + ":8");
  EXPECT_EQ(to_string(scanned.where(code.token(3))), odd + ":20");
  EXPECT_EQ(scanned.text_at({odd, 8}), " y;");
  EXPECT_EQ(scanned.text_at({"k.hip", 2}), "");
  EXPECT_FALSE(scanned.has_file(""));

  const ScannedText preprocessed("#pragma once\n# 12 \"k.hip\" 3\n\nx\n", Form::preprocessed);
  EXPECT_EQ(to_string(preprocessed.where(preprocessed.tokens().back())), "k.hip:13");
}

TEST(Scanner, PairsBracketsOutsideDirectives) {
  const ScannedText scanned("; f(a[1], \")\"\n#define B )\n), b {");
  const CodeTokens code(scanned);
  EXPECT_EQ(code.joined(1, code.group_end(2) + 1), "f(a[1], \")\" )");
  EXPECT_EQ(code.text(code.find(1, {","}) + 1), "b");
  EXPECT_EQ(code.statement_start(5), 1U);
  EXPECT_EQ(code.group_end(1), 1U);
  EXPECT_EQ(code.group_end(code.size() - 1), code.size());
}

}  // namespace
}  // namespace kbench
