#include <sys/stat.h>

#include "driver.h"

namespace kbench::test {
namespace {

// A run's JSON with one result, and only the fields that a report needs.
std::string reported_run(const ScratchFolder& folder, const std::string& device) {
  return folder.write(device + ".json", R"({"schema": 1, "device": {"kind": "gpu", "name": ")" +
                                            device + R"("}, "results": [
    {"task": "level1/gelu", "kernel": "k.hip", "status": "passed", "speedup": {"mean": 2}}]})");
}

TEST(ReportCommand, MergesShardsAndNamesWhatIsMissingOrDamaged) {
  const ScratchFolder folder;
  const std::string first = folder.path() / "first";
  const std::string second = folder.path() / "second";
  const Words sweep{"run",      kTwice,
                    "--device", "cpu",
                    "--seed",   "1",
                    "--kernel", std::string(kTwice) + "/kernel.hip",
                    "--kernel", folder.write("bad.hip", "not a kernel")};
  ASSERT_EQ(run_kbench(sweep + Words{"--shard", "0/2", "--output", first}).exit_code, 0);
  ASSERT_EQ(run_kbench(sweep + Words{"--shard", "1/2", "--output", second}).exit_code, 1);

  const Outcome whole = run_for_json({"report", second, first});
  EXPECT_EQ(whole.exit_code, 0) << whole;
  EXPECT_THAT(column(results_of(whole), "status"), ElementsAre("passed", "compile_error"));

  const Outcome half = run_kbench({"report", first, "--junit", "-"});
  EXPECT_EQ(half.exit_code, 2);
  EXPECT_THAT(half.err, AllOf(HasSubstr("shard"), HasSubstr("missing")));
  EXPECT_THAT(half.out, HasSubstr("name=\"(incomplete)\""));

  const std::filesystem::path saved = *std::filesystem::directory_iterator(second + "/results");
  std::filesystem::resize_file(saved, 100);
  const Outcome damaged = run_for_json({"report", first, second});
  EXPECT_EQ(damaged.exit_code, 2);
  EXPECT_THAT(damaged.err, AllOf(HasSubstr(saved.string()), HasSubstr("damaged")));
  EXPECT_THAT(column(results_of(damaged), "status"), ElementsAre("passed", "not_run"));
}

TEST(ReportCommand, WritesKernelBenchsFileForEachLevelOrNothingAtAll) {
  const ScratchFolder folder;
  const std::string run = folder.write("run1.json", R"({"schema": 1, "results": [
    {"task": "19_ReLU", "kernel": "level_1_problem_19_sample_0_kernel.py", "status": "passed"},
    {"task": "4_Conv", "kernel": "level_2_problem_4_sample_0_kernel.py",
     "status": "library_only"}]})");
  const Outcome outcome =
      run_kbench({"report", run, "--kernelbench", folder.path() / "l{level}/eval_results.json"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  const auto level = [&](const char* name) {
    return json::parse(file_bytes(folder.path() / name / "eval_results.json"));
  };
  EXPECT_EQ(level("l1").at("19").at(0).at("correctness"), true);
  EXPECT_EQ(level("l2").at("4").at(0).at("correctness"), false);

  const std::filesystem::path csv = folder.path() / "run.csv";
  for (const auto& [name, words] : {std::pair("one.json", "put {level} in"),
                                    std::pair("run{level}.json", "a run to be read")}) {
    const Outcome refused =
        run_kbench({"report", run, "--csv", csv, "--kernelbench", folder.path() / name});
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, HasSubstr(words));
    EXPECT_FALSE(std::filesystem::exists(csv));
  }
}

TEST(ReportCommand, WritesEveryFormatAndCountsARunOnce) {
  const ScratchFolder folder;
  const std::string run = reported_run(folder, "MI300X");
  const std::map<std::string, std::string> expected{{"json", "\"total\":1"},
                                                    {"csv", "\"level1/gelu\",\"k.hip\""},
                                                    {"markdown", "## kbench: 1/1 passed"},
                                                    {"junit", "tests=\"1\""},
                                                    {"html", "\"counts\":\"1/1 passed\""}};
  Words command{"report", run, folder.path() / "./MI300X.json", "--arena", folder.path() / "arena"};
  for (const auto& format : expected) {
    command = command + Words{"--" + format.first, folder.path() / "new" / format.first};
  }
  const Outcome outcome = run_kbench(command);
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("2.00x  k.hip"));
  for (const auto& [format, text] : expected) {
    EXPECT_THAT(file_bytes(folder.path() / "new" / format), HasSubstr(text));
  }
  EXPECT_THAT(file_bytes(folder.path() / "arena/000000_level1_gelu_k/task_result.yaml"),
              HasSubstr("speedup_ratio: 2.0"));
}

TEST(ReportCommand, StopsAtOnceOnCtrlC) {
  const ScratchFolder folder;
  const std::string unread = folder.path() / "pipe";  // Writing to it never ends.
  ASSERT_EQ(mkfifo(unread.c_str(), 0600), 0);
  Process report({KBENCH_EXECUTABLE, "report", reported_run(folder, "MI300X"), "--html", unread});
  ASSERT_TRUE(eventually([&] { return !report.printed().empty(); }));
  kill(report.pid(), SIGINT);
  EXPECT_EQ(report.wait().exit_code, 128 + SIGINT);
}

TEST(ReportCommand, RefusesBadInputAndLosesNothing) {
  const ScratchFolder folder;
  const std::string run = reported_run(folder, "MI300X");
  const std::string before = file_bytes(run);
  const std::string page = folder.write("page.html", "an earlier page");
  const std::vector<std::pair<Words, std::string>> refusals{
      {{run, reported_run(folder, "H100"), "--html", page}, "different devices"},
      {{folder.write("cut.json", before.substr(0, 50)), "--html", page}, "cut.json"},
      {{folder.path() / "absent"}, "absent"},
      {{folder.path()}, "holds no run"},
      {{run, "--json", run}, "same place as a run to be read"},
      {{run, "--json", "-", "--csv", "-"}, "same place as --json"},
      {{run, "--html", folder.path()}, "--html needs a file"},
      {{run, "--arena", folder.path()}, "new or empty folder"}};
  for (const auto& [arguments, cause] : refusals) {
    const Outcome outcome = run_kbench(Words{"report"} + arguments);
    EXPECT_EQ(outcome.exit_code, 2) << cause;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_EQ(file_bytes(run), before);
  EXPECT_EQ(file_bytes(page), "an earlier page");
}

}  // namespace
}  // namespace kbench::test
