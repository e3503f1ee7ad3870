#include "driver.h"

namespace kbench::test {
namespace {

class Installed : public testing::Test {
 protected:
  // Runs in the scratch folder, with the build folder as $1.
  Outcome shell(const std::string& script, const Words& wrapper = {}) const {
    return run_program(
        Words{"/usr/bin/env", "-u", "KBENCH_TASKS", "-C", folder_.path()} + wrapper +
            Words{"bash", "-ec", script, "bash",
                  std::filesystem::path(KBENCH_EXECUTABLE).parent_path(), KBENCH_SOURCE_DIR},
        {{"XDG_CACHE_HOME", KBENCH_TEST_CACHE}});
  }

  // From the prefix "my prefix", whose tasks must be the ones that it finds.
  void expect_gelu_to_pass(const std::string& preparation = "", const Words& wrapper = {}) const {
    const Outcome outcome = shell(
        preparation + "'my prefix/bin/kbench' run level1/gelu --device cpu --json -", wrapper);
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
    const json result = only_result(outcome);
    EXPECT_EQ(result.at("task"), "level1/gelu");
    EXPECT_EQ(result.at("status"), "passed");
    EXPECT_THAT(text_of(result, "kernel"),
                testing::EndsWith("/my prefix/share/kbench/tasks/level1/gelu/kernel.hip"));
  }

  void install() const {
    const Outcome outcome = shell(R"(cmake --install "$1" --prefix "$PWD/my prefix")");
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
  }

  ScratchFolder folder_;
};

TEST_F(Installed, JudgesATaskByIdFromAnotherFolder) {
  ASSERT_NO_FATAL_FAILURE(install());
  expect_gelu_to_pass();
  const Outcome linked = shell("ln -s 'my prefix/bin/kbench' link; ./link list level1/gelu");
  EXPECT_EQ(linked.exit_code, 0) << linked;
  EXPECT_EQ(shell("test -f 'my prefix/share/bash-completion/completions/kbench'").exit_code, 0);
}

TEST_F(Installed, NeedsNeitherTheCheckoutNorTheBuild) {
  const Words own_mounts{"unshare", "--map-root-user", "--mount"};
  const std::string hide = R"(mount -t tmpfs none "$1"; mount -t tmpfs none "$2"; )";
  if (shell(hide, own_mounts).exit_code != 0) GTEST_SKIP() << "no mount namespace to hide them in";
  ASSERT_NO_FATAL_FAILURE(install());
  expect_gelu_to_pass(hide, own_mounts);
}

TEST_F(Installed, FromTheArchive) {
  const Outcome outcome = shell(R"(cpack --config "$1/CPackConfig.cmake" -G TGZ -B "$PWD"
    mkdir 'my prefix'
    tar -xf kbench-*.tar.gz -C 'my prefix' --strip-components 1)");
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  expect_gelu_to_pass();
}

TEST_F(Installed, FromTheDebianPackage) {
  if (shell("command -v dpkg-shlibdeps").exit_code != 0) GTEST_SKIP() << "no dpkg-shlibdeps";
  const Outcome outcome = shell(R"(cpack --config "$1/CPackConfig.cmake" -G DEB -B "$PWD"
    dpkg-deb --extract kbench_*.deb root
    mv root/usr 'my prefix'
    dpkg-deb --field kbench_*.deb Depends)");
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("g++"), HasSubstr("libc6")));
  expect_gelu_to_pass();
}

TEST(Version, IsTheOneThatResultsRecord) {
  const Outcome outcome = run_kbench({"--version"});
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.out, testing::MatchesRegex("kbench [0-9]+\\.[0-9]+\\.[0-9]+\n"));
  const json versions = judge_on_cpu({kTwice}).json().at("versions");
  EXPECT_EQ(outcome.out, "kbench " + text_of(versions, "kbench") + "\n");
}

TEST(TaskIds, TheUsersFolderComesFirst) {
  const ScratchFolder tasks;
  std::filesystem::create_directory(tasks.path() / "level1");
  const std::string mine = changed_task(tasks, "level1/gelu", "note.txt", "");
  const Words command{"run", "level1/gelu", "--device", "cpu", "--json", "-"};
  const json result = only_result(run_kbench(command, {{"KBENCH_TASKS", tasks.path()}}));
  EXPECT_EQ(result.at("task"), "level1/gelu");
  EXPECT_EQ(result.at("kernel"), mine + "/kernel.hip");

  const Outcome outcome = run_kbench(command, {{"KBENCH_TASKS", tasks.path() / "absent"}});
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("absent: KBENCH_TASKS"));
}

}  // namespace
}  // namespace kbench::test
