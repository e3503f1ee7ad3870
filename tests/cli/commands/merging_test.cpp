#include "work_folder.h"

// What `report` and `compare` make of runs that are not alike.
namespace kbench::test {
namespace {

class Merging : public InWorkFolder {
 protected:
  void save(const std::string& name, const Words& arguments) const {
    const Outcome outcome = finish(run + arguments + Words{"--json", name});
    ASSERT_LT(outcome.exit_code, 2) << outcome;
  }

  [[nodiscard]] Words reported_ids(const Words& runs) const {
    return column(results_of(with_json(Words{"report"} + runs)), "task");
  }

  [[nodiscard]] Words changes(const std::string& before, const std::string& after) const {
    return column(with_json({"compare", before, after}).json().at("changes"), "change");
  }
};

TEST_F(Merging, TasksOfOneNameGetIdsOfTheirOwn) {
  add_task("imported/level1/x");
  add_task("imported/level2/x", "3");
  add_task("imported/level2/y");
  const Words ids{"level1/x", "level2/x", "y"};
  EXPECT_EQ(column(with_json({"list", "imported"}).json().at("tasks"), "task"), ids);
  const json all = results_of(with_json(run + Words{"imported", "--seed", "1", "--output", "all"}));
  EXPECT_EQ(column(all, "task"), ids);
  EXPECT_EQ(reported_ids({"all"}), ids);

  // A longer id leaves the inputs, and so the repeat command, as they are.
  save("one", {"imported/level1/x"});
  save("two", {"imported/level2/x", "--seed", "1"});
  const json alone = json::parse(file_bytes(at("two"))).at("results").at(0);
  EXPECT_EQ(alone.at("task"), "x");
  EXPECT_EQ(alone.at("message"), all.at(1).at("message"));

  EXPECT_THAT(reported_ids({"one", "two"}), ElementsAre("level1/x", "level2/x"));
  EXPECT_THAT(changes("one", "two"), ElementsAre("came", "went"));
  EXPECT_THAT(changes("two", "all"), ElementsAre("came", "came", "unchanged"));

  folder.write("mine/x.hip", kernel_times("2"));
  folder.write("mine/level2/x.hip", kernel_times("3"));
  EXPECT_THAT(column(results_of(with_json(run + Words{"imported", "--kernel", "mine"})), "kernel"),
              ElementsAre("mine/x.hip", "mine/level2/x.hip", ""));
}

TEST_F(Merging, ATaskIsTheSameFromAnotherFolder) {
  add_task("here/x");
  add_task("there/x");
  save("here.json", {"here/x"});
  save("there.json", {"there/x"});
  EXPECT_THAT(reported_ids({"here.json", "there.json"}), ElementsAre("x", "x"));
  EXPECT_THAT(changes("here.json", "there.json"), ElementsAre("unchanged"));

  add_task("here/x", "3");
  save("edited.json", {"here/x"});
  EXPECT_THAT(changes("here.json", "edited.json"), ElementsAre("broke"));
  EXPECT_THAT(reported_ids({"there.json", "edited.json"}), ElementsAre("there/x", "here/x"));
}

TEST_F(Merging, CompiledIsNotPassedInAnyExport) {
  add_task("1_triple", "3");
  finish({"compile", "1_triple", "--arch", "GFX942", "--json", "c.json"});
  const json compiled = json::parse(file_bytes(at("c.json"))).at("results").at(0);
  if (compiled.at("reason") == "compiler_failed" && !has_compiler("hiprtc"))
    GTEST_SKIP() << "no hipRTC";
  EXPECT_EQ(compiled.at("status"), "passed");

  const Outcome outcome =
      with_json({"report", "c.json", "--csv", "csv", "--junit", "junit", "--markdown", "markdown",
                 "--html", "html", "--kernelbench", "bench", "--arena", "arena"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_EQ(only_result(outcome).at("status"), "compiled");
  const json overall = outcome.json().at("summary").at("overall");
  EXPECT_EQ(overall.at("compiled"), 1);
  EXPECT_EQ(overall.at("passed"), 0);
  EXPECT_EQ(overall.at("fast_p").at("0"), 0);
  for (const auto& [file, text] : std::map<std::string, std::string>{
           {"csv", ",false,"},
           {"junit", "<error type=\"compiled\""},
           {"markdown", "0/1 passed, 1 compiled"},
           {"html", "0/1 passed, 1 compiled"},
           {"bench", "\"correctness\": false"},
           {"arena/000000_1_triple_kernel/task_result.yaml", "pass_correctness: false"}}) {
    EXPECT_THAT(file_bytes(at(file)), HasSubstr(text));
  }
}

TEST_F(Merging, RunsThatWereJudgedDifferentlyAreNotCompared) {
  add_task("task");
  save("plain", {"task", "--seed", "1"});
  for (const auto& [flags, words] : std::map<Words, std::string>{
           {{"--rtol", "0.1", "--atol", "1", "--allow-tf32"},
            "--rtol is unset in OLD and 0.1 in NEW"},
           {{"--baseline-only"}, "--baseline-only is unset in OLD and set in NEW"}}) {
    save("other", Words{"task"} + flags);
    const Outcome outcome = with_json({"compare", "plain", "other"});
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(words));
    for (const std::string& flag : flags) EXPECT_THAT(outcome.err, HasSubstr(flag));
    EXPECT_THAT(column(outcome.json().at("changes"), "change"), ElementsAre("unjudged"));
  }
  json unknown = json::parse(file_bytes(at("other")));
  unknown.at("results").at(0).erase("settings");
  EXPECT_EQ(finish({"compare", "plain", folder.write("unknown", unknown.dump())}).exit_code, 0);

  save("other", {"task", "--seed", "2", "--define", "A=1", "--timeout", "99", "--allow-skips"});
  EXPECT_EQ(finish({"compare", "plain", "other"}).exit_code, 0);
}

}  // namespace
}  // namespace kbench::test
