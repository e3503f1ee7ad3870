#include "driver.h"

namespace kbench::test {
namespace {

// A kernel for the task `twice` that stores VALUE, after these lines.
std::string tunable_kernel(const ScratchFolder& folder, const std::string& lines) {
  return folder.write("k.hip", lines + R"(
__global__ void twice(const float* x, float* out, int n) {
  const int i = blockIdx.x * 64 + threadIdx.x;
  if (i < n) out[i] = VALUE;
}
#pragma kbench launch twice<<<cdiv(N, 64), 64>>>(x, out, N)
)");
}

constexpr const char* kOneRightFactor =
    "#pragma kbench tune FACTOR 3 2\n#define VALUE FACTOR * x[i]";

Words tune_words(const std::string& kernel, const std::string& task = kTwice) {
  return {"tune", task, "--device", "cpu", "--kernel", kernel};
}

// Each trial's status, by its value of one macro.
json statuses_by(const json& tuning, const char* macro) {
  json statuses;
  for (const json& trial : tuning.at("trials")) {
    statuses[text_of(trial.at("defines"), macro)] = trial.at("status");
  }
  return statuses;
}

KBENCH_ON_EACH_DEVICE(Tuning);

TEST_P(Tuning, FailuresAreListedAndTheRightOneIsSavedForRun) {
  const ScratchFolder folder;
  const std::string kernel = tunable_kernel(folder, R"(#pragma kbench tune WAY 0 1 2 3
#pragma kbench require WAY != 1
static_assert(WAY != 2, "not this way");
#define VALUE (WAY == 3 ? 2 : 3) * x[i])");
  const Words flags{kTwice, "--kernel", kernel};
  const Outcome outcome = run_for_json(Words{"tune", "--device", GetParam()} + flags);
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  const json tuning = outcome.json().at("tuning");
  EXPECT_EQ(statuses_by(tuning, "WAY"),
            json({{"0", "wrong"}, {"1", "skipped"}, {"2", "compile_error"}, {"3", "passed"}}));
  EXPECT_EQ(tuning.at("winner"), json({{"WAY", "3"}}));
  EXPECT_EQ(tuning.at("saved_in"), (folder.path() / "k.tuned.json").string());
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("Ruled out"), HasSubstr("not this way")));
  EXPECT_EQ(outcome.err.find("say nothing about a GPU") == std::string::npos, on_gpu());

  EXPECT_EQ(only_result(judge(flags)).at("status"), "wrong");
  const json tuned = only_result(judge(flags + Words{"--tuned"}));
  EXPECT_EQ(tuned.at("status"), "passed");
  EXPECT_EQ(tuned.at("defines"), tuning.at("winner"));
  EXPECT_EQ(only_result(judge(flags + Words{"--tuned", "--define", "WAY=0"})).at("status"),
            "wrong");
}

TEST(Tune, AChoiceHoldsForOneArchitectureAndOneTextOfTheKernel) {
  const ScratchFolder folder;
  folder.write("factor.h", kOneRightFactor);
  const std::string kernel = tunable_kernel(folder, "#include \"factor.h\"");
  const std::string file = folder.path() / "choices.json";
  const auto run = [&](const char* lanes) {
    return only_result(
        judge_on_cpu({kTwice, "--kernel", kernel, "--tuned-file", file, "--wave-size", lanes}));
  };
  ASSERT_EQ(run_kbench(tune_words(kernel) + Words{"--output", file}).exit_code, 0);
  EXPECT_THAT(run("32").at("warnings").dump(), HasSubstr("no choice"));
  ASSERT_EQ(run_kbench(tune_words(kernel) + Words{"--output", file, "--wave-size", "32"}).exit_code,
            0);
  EXPECT_THAT(column(json::parse(file_bytes(file)).at("choices"), "arch"),
              ElementsAre("cpu-wave64", "cpu-wave32"));
  EXPECT_EQ(run("64").at("defines").at("FACTOR"), "2");

  folder.write("factor.h", std::string(kOneRightFactor) + " + 0");
  const json stale = run("64");
  EXPECT_EQ(stale.at("defines").at("FACTOR"), "3");
  EXPECT_THAT(stale.at("warnings").dump(), HasSubstr("stale"));
}

TEST(Tune, OneThatIsWrongOnlyAtHiddenSizesNeverWins) {
  const ScratchFolder folder;
  const std::string task = changed_task(
      folder, "varied", "config.yaml",
      file_bytes(KBENCH_SOURCE_DIR "/tests/tasks/twice/config.yaml") + "vary: {N: [200, 300]}\n");
  const std::string kernel = tunable_kernel(
      folder, "#pragma kbench tune MOST 150 160\n#define VALUE (i < MOST ? 2 * x[i] : 0)");
  const Outcome outcome = run_for_json(tune_words(kernel, task));
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_THAT(column(results_of(outcome), "status"), ElementsAre("wrong", "wrong"));
  EXPECT_THAT(column(results_of(outcome), "message"), Each(HasSubstr("hidden")));
  EXPECT_TRUE(outcome.json().at("tuning").at("winner").is_null());
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "k.tuned.json"));
}

TEST(Tune, DefinePinsAMacro) {
  const ScratchFolder folder;
  const std::string kernel =
      tunable_kernel(folder, std::string("#pragma kbench tune SPARE 1 2 3\n") + kOneRightFactor);
  const Outcome outcome = run_for_json(tune_words(kernel) + Words{"--define", "SPARE=7"});
  EXPECT_EQ(outcome.json().at("tuning").at("configurations"), 2);
  EXPECT_EQ(json::parse(file_bytes(folder.path() / "k.tuned.json"))["choices"][0]["defines"],
            json({{"FACTOR", "2"}, {"SPARE", "7"}}));
}

TEST(Tune, ABudgetEndsTheSearchOfALargeSpace) {
  const ScratchFolder folder;
  std::string lines = "#define VALUE 2 * x[i]\n";
  for (const char name : std::string("ABCDEFGH")) {
    lines += std::string("#pragma kbench tune AXIS_") + name + " 1 2 3 4 5\n";
  }
  for (const char* budget : {"0.001", "1.5"}) {
    const Outcome outcome =
        run_for_json(tune_words(tunable_kernel(folder, lines)) + Words{"--budget", budget});
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
    const json tuning = outcome.json().at("tuning");
    EXPECT_EQ(tuning.at("configurations"), 390625);
    EXPECT_EQ(tuning.at("exhaustive"), false);
    EXPECT_EQ(tuning.at("winner"), tuning.at("trials").at(0).at("defines"));
    EXPECT_EQ(only_result(outcome).at("status"), "passed");
  }
}

TEST(Tune, AnInterruptedSearchResumesAndDropsWhatNeverEnds) {
  const ScratchFolder folder;
  const std::string kernel = tunable_kernel(folder, R"(#pragma kbench tune HANGS 0 1
__device__ float after_waiting(const volatile float* x) {
  while (HANGS && *x != 12345) {}
  return *x;
}
#define VALUE 2 * after_waiting(x + i))");
  // With two lanes, the one that hangs cannot hold up the other.
  const Words command = tune_words(kernel) + Words{"--timeout", "3", "--device", "cpu:2"};
  const std::filesystem::path progress = folder.path() / "k.tuned.cpu-wave64.progress";
  {
    Process first(Words{KBENCH_EXECUTABLE} + command, {{"XDG_CACHE_HOME", KBENCH_TEST_CACHE}});
    ASSERT_TRUE(eventually([&] {
      return std::filesystem::exists(progress) &&
             file_bytes(progress).find("passed") != std::string::npos;
    })) << first.printed();
    kill(first.pid(), SIGINT);
    EXPECT_THAT(first.wait().err, HasSubstr("resumes"));
  }
  std::ofstream(progress, std::ios::app) << R"({"defines":{"HAN)";
  const Outcome outcome = run_for_json(command);
  const json tuning = outcome.json().at("tuning");
  EXPECT_GE(tuning.at("resumed"), 1);
  EXPECT_EQ(statuses_by(tuning, "HANGS"), json({{"0", "passed"}, {"1", "timeout"}}));
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_FALSE(std::filesystem::exists(progress));
}

TEST(Tune, BadInputIsRefusedAndNoFileIsLost) {
  const ScratchFolder folder;
  const std::string kernel = tunable_kernel(folder, kOneRightFactor);
  const std::string notes = folder.write("notes.json", "{\"mine\": 1}");
  const std::vector<std::pair<Words, std::string>> mistakes{
      {{"tune", kTwice}, "nothing to tune"},
      {{"tune", "tests/tasks"}, "one task and one kernel"},
      {tune_words(kernel) + Words{"--budget", "0"}, "--budget"},
      {tune_words(kernel) + Words{"--case", "absent"}, "no case is named"},
      {tune_words(kernel) + Words{"--output", notes}, "notes.json: not a file of tuned choices"},
      {{"run", kTwice, "--device", "cpu", "--kernel", kernel, "--tuned-file", notes},
       "notes.json"}};
  for (const auto& [command, cause] : mistakes) {
    const Outcome outcome = run_kbench(command);
    EXPECT_EQ(outcome.exit_code, 2) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_EQ(file_bytes(notes), "{\"mine\": 1}");
}

}  // namespace
}  // namespace kbench::test
