#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "driver.h"

namespace kbench::test {
namespace {

const std::string kTwiceKernel =
    "__global__ void twice(const float* x, float* out) { out[blockIdx.x] = 2 * x[blockIdx.x]; }\n";

// The code starts on line 4, and each of its spaces is a no-break one.
std::string as_reply(const std::string& language, const std::string& code) {
  return fmt::format("Here's the code:\n\n```{}\n{}```\nRun it with:\n```sh\nkbench run\n```\n",
                     language, boost::replace_all_copy(code, " ", "\u00A0"));
}

TEST(Pasted, RepliesOfEachFormAreJudgedAtTheirOwnLines) {
  const std::string launch =
      "#pragma kbench launch twice<<<N, 1>>>(x, out) if N > 0 and not (N < 0 or N == 0)\n";
  const std::string module = R"(import torch
from torch.utils.cpp_extension import load_inline
declaration = "torch::Tensor run(torch::Tensor x);"
built = load_inline("pasted", declaration, """)" +
                             kTwiceKernel + R"(
torch::Tensor run(torch::Tensor x) {
  auto out = torch::empty_like(x);
  twice<<<x.numel(), 1>>>(x.data_ptr<float>(), out.data_ptr<float>());
  return out;
}""", functions=["run"])
class ModelNew(torch.nn.Module):
    def forward(self, x):
        return built.run(x)
)";
  const std::string launcher =
      R"(extern "C" void solve(const float* x, float* out, int N) { twice<<<N, 1>>>(x, out); })";
  const Words pasted{as_reply("hip", kTwiceKernel + launch),
                     as_reply("cuda", kTwiceKernel + launcher + "\n"),
                     as_reply("python", module),
                     as_reply("cpp", kTwiceKernel + "#error here\n" + launch),
                     as_reply("", "class ModelNew:\n  def (\n"),
                     as_reply("cpp", kTwiceKernel) + as_reply("cpp", launch)};
  std::string input;
  for (const std::string& reply : pasted) {
    input += json{{"task", kTwice}, {"source", reply}}.dump() + "\n";
  }
  const Outcome outcome =
      Process({KBENCH_EXECUTABLE, "serve", "--device", "cpu"}, {}, input).wait();
  json replies = json::array();
  std::istringstream lines(outcome.out);
  for (std::string line; std::getline(lines, line);) replies.push_back(json::parse(line));
  ASSERT_THAT(column(replies, "status"), ElementsAre("passed", "passed", "passed", "compile_error",
                                                     "compile_error", "compile_error"))
      << outcome;
  EXPECT_THAT(text_of(replies[3], "message"), HasSubstr("source.hip:5"));
  EXPECT_THAT(text_of(replies[4], "message"), HasSubstr("source.hip:5"));
  EXPECT_THAT(text_of(replies[5], "message"), HasSubstr("ambiguous"));
}

}  // namespace
}  // namespace kbench::test
