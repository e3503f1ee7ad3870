#include "trials.h"

namespace kbench::test {
namespace {

// LibTorch's fused attention needs keys and values of one size, which MLA's are not.
TEST(Attention, AResultNamesItsBaselinesBackEndAndMarksTheSlowOne) {
  const Outcome outcome =
      run_kbench({"run", "tasks/llm/flash_attention", "tasks/llm/mla_attention", kTwice,
                  "--baseline-only", "--no-hidden", "--device", "cpu", "--json", "-"});
  const json results = results_of(outcome);
  ASSERT_EQ(results.size(), 3U) << outcome;
  EXPECT_EQ(results[0].at("attention_backends"), json::array({"flash"}));
  EXPECT_EQ(results[1].at("attention_backends"), json::array({"math"}));
  EXPECT_EQ(results[2].at("attention_backends"), json::array());
  EXPECT_THAT(results[0].dump(), Not(HasSubstr("slow math path")));
  EXPECT_THAT(results[1].dump(), HasSubstr("slow math path"));
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("Attention     flash\n"), HasSubstr("math (slow)\n")));
}

}  // namespace
}  // namespace kbench::test
