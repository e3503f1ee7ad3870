#include "driver.h"

namespace kbench::test {
namespace {

// What bash would offer at the end of `kbench TYPED`.
std::string offered_after(const std::string& typed, const Environment& environment = {}) {
  const char* press_tab = R"(source scripts/completion.bash
    COMP_WORDS=("$1") COMP_LINE="kbench $2" COMP_WORDBREAKS=' =:'
    COMP_POINT=${#COMP_LINE}
    _kbench
    printf %s "${COMPREPLY[*]}")";
  return run_program({"/bin/bash", "-c", press_tab, "bash", KBENCH_EXECUTABLE, typed}, environment)
      .out;
}

TEST(Completion, OffersCommandsFlagsChoicesAndTaskIds) {
  EXPECT_EQ(offered_after("comp"), "compare compile");
  EXPECT_EQ(offered_after("run --allow-"), "--allow-in-place --allow-skips --allow-tf32");
  EXPECT_EQ(offered_after("run --dtype "), "bf16 fp16 fp32");
  EXPECT_EQ(offered_after("run --device gpu:"), "all");
  EXPECT_EQ(offered_after("run --fail-fast level1/gel"), "level1/gelu");
}

TEST(Completion, LeavesFileNamesToTheShell) {
  EXPECT_EQ(offered_after("run level1/gelu --kernel "), "");
  EXPECT_EQ(offered_after("compare "), "");
}

TEST(Completion, OffersNoIdThatTheShellWouldInterpret) {
  const ScratchFolder tasks;
  for (const char* id : {"mine/plain", "mine/$(date)", "mine/two words"}) {
    tasks.write(std::filesystem::path(id) / "config.yaml", "");
  }
  EXPECT_EQ(offered_after("run mine/", {{"KBENCH_TASKS", tasks.path()}}), "mine/plain");
}

}  // namespace
}  // namespace kbench::test
