#include "kbench/core/expression.h"

#include <gmock/gmock.h>

#include <random>

#include "support/input_error.h"

namespace kbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

struct SampleScope : Scope {
  [[nodiscard]] std::optional<Value> value(std::string_view name) const override {
    if (name == "B" || name == "half" || name == "tile::kRows" || name == "sizeof(Pair<int,2>)")
      return 8;
    return std::nullopt;
  }
  [[nodiscard]] std::optional<std::vector<std::int64_t>> shape(
      std::string_view name) const override {
    return name == "x" ? std::optional(std::vector<std::int64_t>{3, 5}) : std::nullopt;
  }
  [[nodiscard]] std::optional<std::size_t> element_size(std::string_view) const override {
    return 2;
  }
  [[nodiscard]] std::optional<bool> is_arch(std::string_view name) const override {
    return name == "gfx942";
  }
};

Value value_of(const std::string& text) {
  return Expression::parse(text, {"k.hip", 7}).evaluate(SampleScope{});
}

std::string repeated(const std::string& piece, int count) {
  std::string text;
  while (count-- > 0) text += piece;
  return text;
}

// The host's compiler supplies the right answer.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wparentheses"
#define AS_IN_C(...) \
  { #__VA_ARGS__, __VA_ARGS__ }
TEST(Expression, AgreesWithC) {
  // clang-format off
  const std::vector<std::pair<std::string, Value>> rows{
      AS_IN_C(1 + 2 * 3 - 4), AS_IN_C(20 - 5 - 3), AS_IN_C(-7 / 2), AS_IN_C(-7 % 3), AS_IN_C(7 / 2.0),
      AS_IN_C(1 << 2 + 1), AS_IN_C(-9 >> 1), AS_IN_C(6 & 3 | 8 ^ 1), AS_IN_C(1 < 2 == 3 > 2),
      AS_IN_C(1 || 2 && 0), AS_IN_C(!5 + ~3), AS_IN_C(0 ? 1 : 0 ? 2 : 3), AS_IN_C((1 ? 1 : 2.0) / 2),
      AS_IN_C(0x1F + 017 + 0b11), AS_IN_C(1'024u), AS_IN_C(5LL), AS_IN_C(0xE + 1), AS_IN_C(1e-5f),
      AS_IN_C(.5 + 2.), AS_IN_C(0x1.8p1), AS_IN_C(true + true), AS_IN_C((int)-2.9), AS_IN_C((float)0.1),
      AS_IN_C((unsigned char)300), AS_IN_C((short)40000), AS_IN_C((unsigned)-1), AS_IN_C(double(1) / 4),
      AS_IN_C(static_cast<long long>(2.5) * 2), AS_IN_C((bool)0.1), AS_IN_C(std::max(2, 3)),
      AS_IN_C((float)16777217), AS_IN_C((float)1e-40), AS_IN_C(1 or 2 and 0),
      AS_IN_C(not 0 + 1), AS_IN_C((6 bitand 3 bitor 8 xor compl 1) + (1 not_eq 2 and not(0)))};
  // clang-format on
  for (const auto& [text, expected] : rows) EXPECT_EQ(value_of(text), expected) << text;
}
#pragma GCC diagnostic pop

TEST(Expression, KnowsItsOwnFunctionsAndNames) {
  // clang-format off
  const std::vector<std::pair<std::string, Value>> rows{
      {"1_024", 1024}, {"B * tile::kRows", 64}, {"numel(x)", 15}, {"size(x, 0)", 3}, {"size(x, -1)", 5},
      {"cdiv(9, B)", 2}, {"cdiv(16, B)", 2}, {"cdiv(-9, B)", -1}, {"min(4, 2, 3)", 2}, {"max(4, 2.5)", 4.0},
      {"sqrt(16)", 4.0}, {"abs(-3)", 3}, {"pow(2, 3) + log2(8)", 11.0}, {"ceil(2.1)", 3.0},
      {"sizeof(float4)", 16}, {"sizeof(half2)", 4}, {"sizeof(unsigned long long)", 8},
      {"sizeof(const char*)", 8}, {"sizeof(dtype(x))", 2}, {"sizeof(Pair<int, 2>)", 8},
      {"arch(\"gfx942\")", 1}, {"arch(\"sm_90\")", 0}, {"(half)2049", 2048.0}, {"(half) * 2", 16},
      {"(__hip_bfloat16)259", 260.0}, {"0 && 1 / 0", 0}, {"1 || nothing", 1}, {"B ? 1 : 1 / 0", 1},
      {"0xFFFFFFFFFFFFFFFFull", -1}, {"(-9223372036854775807 - 1) % -1", 0}, {repeated("1+", 2000) + "1", 2001}};
  // clang-format on
  for (const auto& [text, expected] : rows) EXPECT_EQ(value_of(text), expected) << text;
}

TEST(Expression, NamesThePlaceAndCauseOfAnError) {
  // clang-format off
  const std::vector<std::pair<std::string, std::string>> rows{
      {"", "expected a value"}, {"1 +", "expected a value"}, {"(1", "expected ')'"}, {"1 2", "an operator"},
      {"B // 2", "no '//'"}, {"09", "not a number"}, {"12abc", "not a number"}, {"C", "unknown name 'C'"},
      {"cdvi(1, 2)", "did you mean 'cdiv'"}, {"min(1)", "2 or more"}, {"numel(y)", "unknown tensor 'y'"},
      {"size(x, 2)", "no axis 2"}, {"1 / 0", "division by zero"}, {"1.0 / 0", "division by zero"},
      {"cdiv(1, 0)", "division by zero"}, {"1.5 % 2", "needs integers"}, {"1 << 64", "shift"},
      {"1 >> -1", "shift"}, {"1 << 63", "overflows"}, {"9223372036854775807 + 1", "overflows"},
      {"(-9223372036854775807 - 1) / -1", "overflows"}, {"9223372036854775808", "out of range"},
      {"1e308 * 10", "overflows"}, {"(int)3e9", "does not fit"}, {"(long)1e19", "does not fit"},
      {"(half)70000", "does not fit"}, {"sqrt(-1)", "not finite"}, {repeated("(", 999) + "1", "limit"},
      {repeated("-", 999) + "1", "limit"}, {repeated("1?1:", 999) + "1", "limit"},
      {repeated("1+", 500'000) + "1", "limit"}};
  // clang-format on
  for (const auto& row : rows) {
    EXPECT_THAT(test::input_error_of([&] { value_of(row.first); }),
                AllOf(StartsWith("k.hip:7: "), HasSubstr(row.second)));
  }
}

TEST(Expression, GivesWholeNumbersOnlyWhereTheyAreWhole) {
  EXPECT_EQ(Expression::parse("1e3", {}).evaluate_integer(SampleScope{}), 1000);
  EXPECT_THROW((void)Expression::parse("2.5", {}).evaluate_integer(SampleScope{}), InputError);
}

TEST(Expression, ListsTheNamesOfEveryBranch) {
  const auto parsed = Expression::parse("a ? a + numel(x) : sizeof(Tile) * sizeof(dtype(y))", {});
  EXPECT_THAT(parsed.value_names(), ElementsAre("a", "sizeof(Tile)"));
  EXPECT_THAT(parsed.tensor_names(), ElementsAre("x", "y"));
}

TEST(Expression, RandomTokensGiveAValueOrAnInputError) {
  const std::vector<std::string> pieces{"1",  "0",     "B",    "2.5",     "0x7fffffffffffffff",
                                        "-",  "+",     "*",    "/",       "%",
                                        "<<", "(",     ")",    "?",       ":",
                                        ",",  "(int)", "min(", "sizeof(", "\"",
                                        "::"};
  std::mt19937 random(1);
  int values = 0;
  for (int i = 0; i < 5000; ++i) {
    std::string text;
    for (auto count = random() % 8; count > 0; --count)
      text += pieces[random() % pieces.size()] + " ";
    values += test::input_error_of([&] { value_of(text); }).starts_with("k.hip") ? 0 : 1;
  }
  EXPECT_GT(values, 100);
}

}  // namespace
}  // namespace kbench
