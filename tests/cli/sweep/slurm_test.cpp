#include "host_forms.h"
#include "slurm_cluster.h"

namespace kbench::test {
namespace {

class OnSlurm : public testing::Test {
 protected:
  void SetUp() override {
    if (const std::string why = SlurmCluster::obstacle(); !why.empty()) GTEST_SKIP() << why;
    cluster = std::make_unique<SlurmCluster>();
  }

  // One candidate for each statement.
  void write_kernels(const Words& statements) const {
    for (std::size_t i = 0; i < statements.size(); ++i) {
      folder.write(fmt::format("{}/{}.hip", kernel_folder, i),
                   fmt::format("__global__ void twice(const float* x, float* out) {{ {} }}\n"
                               "#pragma kbench launch twice<<<N, 1>>>(x, out)\n",
                               statements[i]));
    }
  }

  [[nodiscard]] Words local(const Words& more) const {
    return Words{KBENCH_EXECUTABLE, "run",    kTwice, "--device", "cpu",        "--kernel",
                 kernel_folder,     "--json", "-",    "--define", "TWO=(1 + 1)"} +
           more;
  }

  [[nodiscard]] Words in_shards(const std::string& count, const Words& more) const {
    return local(Words{"--slurm", count, "--output", output, "--sbatch", "partition=main"} + more);
  }

  [[nodiscard]] Outcome finish(const Words& command) const {
    return run_program(command, cluster->environment());
  }

  static bool prints(const Process& run, const std::string& text) {
    return eventually([&] { return run.printed().find(text) != std::string::npos; });
  }

  static constexpr const char* kRight = "out[blockIdx.x] = TWO * x[blockIdx.x];";
  // It is refused before any compiling, so its result is always its shard's first.
  static constexpr const char* kBadPragma = "\n#pragma kbench lunch\n";
  static constexpr const char* kEndless = "for (volatile int on = 1; on;) {}";

  ScratchFolder folder;
  std::string kernel_folder = folder.path() / "it's \"my\" $(kernels); `x`";
  std::string output = folder.path() / "it's 100%j \\ \"$HOME\" résults";
  std::unique_ptr<SlurmCluster> cluster;
};

TEST_F(OnSlurm, TakesCandidatesWithHostCode) {
  const Words command{
      KBENCH_EXECUTABLE, "run", kTwice,     "--device", "cpu",      "--json",        "-",
      "--slurm",         "2",   "--output", output,     "--sbatch", "partition=main"};
  expect_host_forms(results_of(finish(command + write_host_forms(folder, "2"))), "passed");
}

TEST_F(OnSlurm, ShardsInterpretTheCodeOfTheArch) {
  if (!has_compiler("hiprtc")) GTEST_SKIP() << "no hipRTC";
  write_kernels({kRight});
  const Outcome outcome = finish(in_shards("1", {"--arch", "gfx1100"}));
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_EQ(outcome.json().at("device").at("arch"), "gfx1100");
}

TEST_F(OnSlurm, GivesTheVerdictsOfALocalRunAndOfShardsThoughOneIsKilled) {
  write_kernels({kBadPragma, "out[blockIdx.x] = 3 * x[blockIdx.x];", "oops", kEndless, kRight});
  const Words settings{"--timeout", "3", "--no-hidden", "--rtol", "0.001", "--wave-size", "32"};
  const std::string config = folder.write("run.yaml", "sbatch: {time: 10, job-name: from config}");
  Process run(in_shards("3", settings + Words{"--config", config}), cluster->environment());
  ASSERT_TRUE(prints(run, "/0.hip")) << run.printed();  // Its shard has the endless kernel left.
  cluster->ask({"scancel", "--signal=KILL", "--full", "1_0"});
  const Outcome on_slurm = run.wait();
  EXPECT_THAT(on_slurm.err, HasSubstr("shard 0/3 was stopped, and resumes"));
  EXPECT_THAT(cluster->ask({"scontrol", "show", "job", "1_1"}),
              AllOf(HasSubstr("JobName=from config"), HasSubstr("TimeLimit=00:10:00")));
  ASSERT_THAT(column(results_of(on_slurm), "status"),
              ElementsAre("compile_error", "wrong", "compile_error", "timeout", "passed"))
      << on_slurm;

  const Words seeded = settings + Words{"--seed", on_slurm.json().at("seed").dump()};
  const Outcome here = finish(local(seeded));
  EXPECT_EQ(on_slurm.exit_code, here.exit_code);
  for (const char* field : {"device", "versions"}) {
    EXPECT_EQ(on_slurm.json().at(field), here.json().at(field));
  }
  std::vector<json> shards;
  for (const char* shard : {"0/3", "1/3", "2/3"}) {
    shards.push_back(results_of(finish(local(seeded + Words{"--shard", shard}))));
  }
  for (std::size_t i = 0; i < 5; ++i) {
    const json expected = results_of(here).at(i);
    for (const char* field : {"kernel", "status", "message", "repeat"}) {
      EXPECT_EQ(results_of(on_slurm).at(i)[field], expected.value(field, json()));
      EXPECT_EQ(shards[i % 3].at(i / 3)[field], expected.value(field, json()));
    }
  }

  const Outcome refused = finish(in_shards("3", settings));
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_THAT(refused.err, HasSubstr("add --resume"));
  const Outcome resumed = finish(in_shards("2", settings + Words{"--resume"}));
  EXPECT_THAT(resumed.err, HasSubstr("5 results were kept"));
  EXPECT_EQ(resumed.json(), on_slurm.json());
}

// An sbatch that waits, or is quiet, would leave kbench with no id to follow or cancel.
TEST_F(OnSlurm, ARequeuedShardResumesAndCtrlCCancelsTheArray) {
  write_kernels({kBadPragma, kEndless});
  output = folder.path() / "plain";
  Environment environment = cluster->environment();
  environment["SBATCH_WAIT"] = "1";
  Process run(in_shards("1", {"--timeout", "300", "--sbatch", "quiet", "--sbatch", "qui"}),
              environment);
  ASSERT_TRUE(prints(run, "/0.hip")) << run.printed();
  cluster->ask({"scontrol", "requeue", "1_0"});
  ASSERT_TRUE(eventually([&] {
    return cluster->ask({"squeue", "--noheader", "--format=%t"}) == "PD\n";
  }));
  sleep(2);  // A node refuses a job in the second in which it was stopped.
  cluster->ask({"scontrol", "update", "JobId=1_0", "StartTime=now"});
  ASSERT_TRUE(eventually([&] {
    return file_bytes(output + "/slurm/1-0.log").find("1 results are kept") != std::string::npos;
  }));

  kill(run.pid(), SIGINT);
  const Outcome outcome = run.wait();
  EXPECT_EQ(outcome.exit_code, 128 + SIGINT);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("Slurm job 1 is cancelled"), Not(HasSubstr("resumes"))));
  EXPECT_THAT(column(results_of(outcome), "status"), ElementsAre("compile_error", "not_run"));
  EXPECT_THAT(file_bytes(output + "/slurm/1-0.log"), HasSubstr("DUE TO JOB REQUEUE"));
  EXPECT_EQ(cluster->ask({"squeue", "--noheader", "--states=pending,running"}), "");
}

TEST_F(OnSlurm, ShardsUseTheTunedValuesOfTheirDevice) {
  write_kernels({"\n#pragma kbench tune FACTOR 3 2\nout[blockIdx.x] = FACTOR * x[blockIdx.x];"});
  const Outcome tuning = run_kbench(
      {"tune", kTwice, "--device", "cpu", "--wave-size", "32", "--kernel", kernel_folder});
  ASSERT_EQ(tuning.exit_code, 0) << tuning;
  const Words flags{"--tuned", "--wave-size", "32"};
  const Outcome outcome = finish(in_shards("1", flags));
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_EQ(only_result(outcome).at("defines").at("FACTOR"), "2");
  EXPECT_THAT(finish(in_shards("1", flags + Words{"--resume"})).err,
              HasSubstr("1 results were kept"));
}

TEST_F(OnSlurm, SaysWhyShardsGaveNoResult) {
  write_kernels({kRight});
  const auto expect_unjudged = [](const Outcome& outcome, const char* cause) {
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_EQ(only_result(outcome).at("status"), "machine_error");
    EXPECT_THAT(text_of(only_result(outcome), "message"), HasSubstr(cause));
  };
  expect_unjudged(finish(in_shards("1", {"--sbatch", "partition=absent"})), "invalid partition");
  expect_unjudged(finish(in_shards("1", {"--device", "gpu:99"})), ".log ends with: kbench: ");

  Process held(in_shards("1", {"--resume", "--sbatch", "hold"}), cluster->environment());
  ASSERT_TRUE(eventually([&] {
    usleep(200000);
    cluster->ask({"scancel", "--partition=main"});
    return held.printed().find("0/1 passed") != std::string::npos;
  })) << held.printed();
  expect_unjudged(held.wait(), "stopped 3 times");
}

TEST(SlurmOptions, AreCheckedBeforeAnythingIsSubmitted) {
  const ScratchFolder folder;
  const Words slurm{"--slurm", "2", "--output", folder.path() / "out"};
  const std::pair<Words, const char*> mistakes[] = {
      {{"--slurm", "2"}, "needs --output DIR"},
      {{"--slurm", "0"}, "'0' is not valid"},
      {{"--sbatch", "time=5"}, "needs --slurm"},
      {slurm + Words{"--shard", "0/2"}, "cannot be used with"},
      {slurm + Words{"--sbatch", "-p gpu"}, "'-p gpu' is not valid"},
      {slurm + Words{"--sbatch=--array=0-9"}, "decides 'array' itself"},
      {slurm + Words{"--sbatch", "out=log"}, "decides 'output' itself"},
      {slurm + Words{"--sbatch", "test-only"}, "submits no job"},
      {slurm + Words{"--config", folder.write("run.yaml", "\nsbatch: [wait]")}, "run.yaml:2"},
      {slurm, "cannot run sbatch"},
  };
  for (const auto& mistake : mistakes) {
    const Outcome outcome =
        run_kbench(Words{"run", kTwice} + mistake.first, {{"PATH", folder.path()}});
    EXPECT_EQ(outcome.exit_code, 2) << mistake.second;
    EXPECT_THAT(outcome.err, HasSubstr(mistake.second));
  }
}

}  // namespace
}  // namespace kbench::test
