#include "host_forms.h"
#include "work_folder.h"

// Files that are saved, deleted or restored while kbench runs.
namespace kbench::test {
namespace {

class Edits : public InWorkFolder {
 protected:
  Edits() {
    add_task("task");
    folder.write("kernels/factor.h", "#define FACTOR 2");
  }

  static bool prints(const Process& process, const std::string& text) {
    return eventually([&] { return process.printed().find(text) != std::string::npos; });
  }

  [[nodiscard]] bool comes_to(const std::string& status) const {
    return eventually([&] {
      return std::filesystem::exists(at("run.json")) &&
             json::parse(file_bytes(at("run.json"))).at("results").at(0).at("status") == status;
    });
  }

  const std::string with_header = kernel_times("FACTOR", "#include \"factor.h\"");
  const Words sweep = run + Words{"task", "--kernel", "kernels", "--output", "out", "--resume"};
};

TEST_F(Edits, DuringASweepLeaveEachResultWithTheTextThatWasJudged) {
  for (int i = 0; i < 8; ++i)
    folder.write("kernels/" + std::to_string(i) + ".hip", kernel_times("?"));
  folder.write("kernels/header.hip", with_header);
  folder.write("kernels/own.hip", kernel_times("2"));
  const auto last_two = [](const json& results) {
    return Words{results.at(8).at("status"), results.at(9).at("status")};
  };
  Process first = start(sweep + Words{"--json", "-"});
  ASSERT_TRUE(prints(first, "Device:"));
  folder.write("kernels/factor.h", "#define FACTOR 3");
  folder.write("kernels/own.hip", kernel_times("3"));
  EXPECT_THAT(last_two(results_of(first.wait())), Each("passed"));
  const Outcome resumed = with_json(sweep);
  EXPECT_THAT(resumed.err, HasSubstr("8 results are kept"));
  EXPECT_THAT(last_two(results_of(resumed)), Each("wrong"));
}

TEST_F(Edits, WhileConnectingDoNotReachTheOtherEnd) {
  folder.write("kernels/header.hip", with_header);
  const std::string ssh =
      folder.write("ssh",
                   "sed -i s/2/3/ task/reference.py; sed -i s/2/4/ kernels/factor.h\n"
                   "exec '" KBENCH_EXECUTABLE "' remote-end\n");
  const Outcome there =
      start(sweep + Words{"--remote", "there", "--json", "-"}, {{"KBENCH_SSH", "sh " + ssh}})
          .wait();
  EXPECT_EQ(there.exit_code, 0) << there;
  const json here = only_result(with_json(sweep));
  EXPECT_EQ(here.at("status"), "wrong");
  EXPECT_NE(here.at("task_sha256"), only_result(there).at("task_sha256"));
  EXPECT_EQ(here.at("task_origin"), only_result(there).at("task_origin"));
}

TEST_F(Edits, DuringASearchMakeItsChoiceStale) {
  folder.write(
      "kernels/k.hip",
      kernel_times("(FACTOR + MORE)", "#include \"factor.h\"\n#pragma kbench tune MORE 1 0"));
  const Words mine{"task", "--kernel", "kernels/k.hip"};
  Process search = start(Words{"tune", "--device", "cpu", "--json", "-"} + mine);
  ASSERT_TRUE(prints(search, "Searching"));
  folder.write("kernels/factor.h", "#define FACTOR 1");
  EXPECT_EQ(search.wait().json().at("tuning").at("winner"), json({{"MORE", "0"}}));
  EXPECT_THAT(only_result(with_json(run + mine + Words{"--tuned"})).at("warnings").dump(),
              HasSubstr("stale"));
}

TEST_F(Edits, OfAFileThatAModuleBuildsAreJudgedOnResuming) {
  const std::string named = write_host_forms(folder, "2").back();
  std::string text = file_bytes(named);
  folder.write("forms/computed.py",
               text.replace(text.find("extension.cu"), 12, "extension.c\" \"u"));
  const Words modules =
      run + Words{"task",     "--kernel", "forms/module.py", "--kernel", "forms/computed.py",
                  "--output", "out",      "--resume"};
  const json first = results_of(with_json(modules));
  EXPECT_THAT(column(first, "status"), Each("passed"));
  EXPECT_EQ(first.at(0).at("warnings"), json::array());
  EXPECT_THAT(first.at(1).at("warnings").dump(), HasSubstr("extension.cu"));
  const auto resuming = [&] {
    const Process resumed = start(modules);
    EXPECT_TRUE(prints(resumed, "left to judge"));
    return resumed.printed();
  };
  EXPECT_THAT(resuming(), HasSubstr("1 results are kept"));
  write_host_forms(folder, "3");
  EXPECT_THAT(resuming(), HasSubstr("0 results are kept"));
}

TEST_F(Edits, ThatBringAMissingFileAreWatchedFor) {
  folder.write("task/kernel.hip", with_header);
  const Process watch =
      start(run + Words{"task", "--include", "later", "--watch", "--json", "run.json"});
  ASSERT_TRUE(comes_to("compile_error"));
  std::filesystem::rename(at("kernels"), at("later"));
  ASSERT_TRUE(comes_to("passed"));
  for (const auto& [file, status] : Environment{{"later/factor.h", "compile_error"},
                                                {"task/config.yaml", "task_error"},
                                                {"task/reference.py", "task_error"}}) {
    std::filesystem::rename(at(file), at("away"));
    ASSERT_TRUE(comes_to(status)) << file;
    std::filesystem::rename(at("away"), at(file));
    ASSERT_TRUE(comes_to("passed")) << file;
  }
  std::filesystem::rename(at("task/kernel.hip"), at("away"));
  ASSERT_TRUE(comes_to("missing"));
  std::filesystem::rename(at("away"), at("task/kernel.cu"));
  ASSERT_TRUE(comes_to("passed"));
}

}  // namespace
}  // namespace kbench::test
