#include <gmock/gmock.h>

#include "host_call.h"
#include "support/input_error.h"

namespace kbench::test {
namespace {

// Each `@` in a copy becomes its number, and each `$` the next.
std::string numbered_copies(const std::string& piece, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    for (const char c : piece) {
      text += c == '@' || c == '$' ? std::to_string(c == '@' ? i : i + 1) : std::string(1, c);
    }
  }
  return text;
}

std::string refusal_of_forward(const std::string& source) {
  return input_error_of([&] { HostCall().result(source); });
}

TEST(ReferenceBounds, InputPastALimitIsRefused) {
  const std::string head = "def forward(x):\n ";
  const std::string chain = numbered_copies(" + x", 600);
  const std::string deep = std::string(1000, '-');
  const std::vector<std::pair<std::string, std::string>> rows{
      {head + std::string(65, '(') + std::string(65, ')'), ":2: brackets nest deeper"},
      {head + std::string(2000, '-') + "x", ":2: this expression chains more"},
      {head + numbered_copies("lambda: ", 2000) + "x", ":2: this expression chains more"},
      {head + "(x" + chain + ", 1)" + chain, ":2: this expression chains more"},
      {head + "if x: pass\n" + numbered_copies(" elif x: pass\n", 257), ":258: branches nest"},
      {head + "f0(x)\n" + numbered_copies("def f@(x):\n f$(x)\n", 65) + "f65 = 0", "calls nest"},
      {head + "return " + deep + "forward(x)", ":2: this nests deeper"},
      {head + "a = [0]\n a[0] = a\n torch.tensor(a)\nimport torch", ":4: this nests deeper"},
      {head + "[0] * 10**12", ":2: more than the limit of 4194304 items"},
      {std::string(500'001, ','), ":1: more than the limit of 500000 tokens"},
      {"= 1", ":1: expected a value"}};
  for (const auto& [source, message] : rows) {
    EXPECT_THAT(refusal_of_forward(source), testing::HasSubstr(message));
  }
}

TEST(ReferenceBounds, ALargeModelIsWithinThem) {
  const std::string source = "def layer(x, w):\n return x * w\ndef forward(x, " +
                             numbered_copies("w@: int = 1, ", 2000) + "):\n" +
                             numbered_copies(" x = layer(x, w@)\n", 2000) + " return x";
  EXPECT_THAT(HostCall().result(source), testing::ElementsAre(-1, 0, 1, 2));
}

}  // namespace
}  // namespace kbench::test
