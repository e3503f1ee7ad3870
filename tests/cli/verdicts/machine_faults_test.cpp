#include <sched.h>

#include <random>

#include "driver.h"
#include "support/process_tree.h"

namespace kbench::test {
namespace {

// With one compile worker, kernels reach the device in the order given.
void keep_to_one_core() {
  cpu_set_t core;
  CPU_ZERO(&core);
  CPU_SET(sched_getcpu(), &core);
  ASSERT_EQ(sched_setaffinity(0, sizeof(core), &core), 0);
}

class MachineFaults : public OnDevice {
 protected:
  // With an empty cache, so that there are compilers at work too.
  Process start(const Words& arguments) const {
    return Process(Words{KBENCH_EXECUTABLE, "run", kGelu, "--device", GetParam()} + arguments,
                   {{"TMPDIR", temporary.path()}, {"KBENCH_CACHE_MB", "0"}});
  }

  void expect_nothing_left() const {
    EXPECT_THAT(processes_with(temporary), testing::IsEmpty());
    for (const auto& entry : std::filesystem::directory_iterator(temporary.path())) {
      // hipRTC's own folder outlasts a worker that is killed in mid-compile.
      EXPECT_TRUE(on_gpu() && entry.path().filename().string().starts_with("comgr-"))
          << entry.path();
    }
  }

  const Words right{"--kernel", "tests/tasks/gelu/kernel.hip"};
  const Words wrong = kernels("gelu", {"drops_last"});
  const Words endless = kernels("gelu", {"never_ends"});
  ScratchFolder temporary;
  ScratchFolder output;
};
INSTANTIATE_TEST_SUITE_P(, MachineFaults, testing::Values("cpu", "gpu"),
                         [](const auto& device) { return device.param; });

TEST_P(MachineFaults, AKilledWorkerIsNeverBlamedOnTheKernel) {
  Words candidates;
  for (int i = 0; i < 8; ++i) candidates = candidates + right + wrong;
  Process run = start(candidates + Words{"--json", "-"});
  std::mt19937 random(std::random_device{}());
  int kills = 0;
  while (kills < 12 && is_running(run.pid())) {
    usleep(50000 + random() % (on_gpu() ? 900000 : 250000));
    const std::vector<pid_t> workers = descendants_of(run.pid());
    if (!workers.empty() && kill(workers[random() % workers.size()], SIGKILL) == 0) ++kills;
  }
  const Outcome outcome = run.wait();
  EXPECT_GT(kills, 0);
  const json results = results_of(outcome);
  ASSERT_EQ(results.size(), 16);
  for (std::size_t i = 0; i < results.size(); ++i) {
    // Only three kills in a row of one job's process make kbench give up on it.
    EXPECT_THAT(text_of(results[i], "status"),
                testing::AnyOf(i % 2 == 0 ? "passed" : "wrong", "machine_error"))
        << results[i].at("message");
  }
  EXPECT_THAT(column(results, "status"), testing::Contains("passed"));
  expect_nothing_left();
}

TEST_P(MachineFaults, CtrlCKeepsWhatIsFinished) {
  const std::string report = output.path() / "run.json";
  keep_to_one_core();
  Process run = start(right + endless + Words{"--json", report, "--timeout", "500"});
  ASSERT_TRUE(eventually([&] { return run.printed().find("Verdict") != std::string::npos; }));
  kill(run.pid(), SIGINT);
  const Outcome outcome = run.wait();
  EXPECT_EQ(outcome.exit_code, 128 + SIGINT);
  EXPECT_THAT(outcome.err, HasSubstr("interrupted"));
  EXPECT_THAT(column(json::parse(file_bytes(report)).at("results"), "status"),
              ElementsAre("passed", "not_run"));
  expect_nothing_left();
}

TEST_P(MachineFaults, WorkersDieWithKbench) {
  keep_to_one_core();
  Process run = start(right + endless + Words{"--timeout", "500"});
  ASSERT_TRUE(eventually([&] { return run.printed().find("Verdict") != std::string::npos; }));
  const std::vector<pid_t> workers = descendants_of(run.pid());
  ASSERT_THAT(workers, Not(testing::IsEmpty()));
  kill(run.pid(), SIGKILL);
  run.wait();
  EXPECT_TRUE(eventually([&] { return std::none_of(workers.begin(), workers.end(), is_running); }));
  EXPECT_TRUE(eventually([&] { return processes_with(temporary).empty(); }));
  expect_nothing_left();
}

TEST_P(MachineFaults, TwoRunsAtOnceAgree) {
  Process first = start(right + wrong + Words{"--json", "-"});
  Process second = start(wrong + right + Words{"--json", "-"});
  EXPECT_THAT(column(results_of(first.wait()), "status"), ElementsAre("passed", "wrong"));
  EXPECT_THAT(column(results_of(second.wait()), "status"), ElementsAre("wrong", "passed"));
  expect_nothing_left();
}

TEST_P(MachineFaults, EndlessPrintingIsCutShort) {
  const Outcome outcome =
      start(kernels("gelu", {"prints_for_ever"}) + right + Words{"--json", "-", "--timeout", "2"})
          .wait();
  EXPECT_THAT(column(results_of(outcome), "status"), ElementsAre("timeout", "passed"));
  EXPECT_LT(outcome.err.size(), 100000);
  expect_nothing_left();
}

TEST_P(MachineFaults, AFullDiskIsNamedAndTheVerdictStillShown) {
  const Outcome outcome = start(right + Words{"--json", "/dev/full"}).wait();
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.out, HasSubstr("1/1 passed"));
  EXPECT_THAT(outcome.err, HasSubstr("No space left"));
}

TEST_P(MachineFaults, AReferenceThatExhaustsMemoryIsTheMachinesFault) {
  // More than the address space, since a system that overcommits would grant any less.
  const std::string task = changed_task(
      output, "greedy", "reference.py",
      "import torch\ndef forward(x):\n    return x * 2 + torch.zeros([1 << 50]).sum()\n");
  const Outcome outcome = judge({task, kTwice});
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(column(results_of(outcome), "status"), ElementsAre("machine_error", "passed"));
  EXPECT_EQ(results_of(outcome)[0].at("reason"), "out_of_memory");
}

TEST_P(MachineFaults, ASlowReferenceIsNotChargedToTheKernel) {
  const std::string task = changed_task(output, "slow", "reference.py",
                                        "def forward(x):\n    n = 0\n"
                                        "    for i in range(3000000):\n        n += i % 3\n"
                                        "    return x * (3 + min(n, 0))\n");
  // The answer differs, so that one sample is enough.
  EXPECT_EQ(only_result(judge({task, "--case", "smoke1", "--timeout", "1"})).at("status"), "wrong");
}

}  // namespace
}  // namespace kbench::test
