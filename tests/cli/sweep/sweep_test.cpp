#include <list>
#include <random>

#include "driver.h"

namespace kbench::test {
namespace {

class Sweeps : public testing::Test {
 protected:
  // Every third candidate is wrong.
  void write_candidates(int count) {
    for (int i = 0; i < count; ++i) {
      write_candidate(i, i % 3 == 2 ? "3" : "kTwo");
      statuses.emplace_back(i % 3 == 2 ? "wrong" : "passed");
    }
    folder.write("kernels/two.h", "constexpr int kTwo = 2;");
  }

  void write_candidate(int number, const std::string& factor) const {
    folder.write("kernels/" + std::to_string(1000 + number) + ".hip",
                 "#include \"two.h\"\n__global__ void twice(const float* x, float* out) {\n"
                 "  out[blockIdx.x] = " +
                     factor +
                     " * x[blockIdx.x];\n}\n"
                     "#pragma kbench launch twice<<<N, 1>>>(x, out)\n");
  }

  [[nodiscard]] Words sweep(const Words& more = {}) const {
    return Words{"run",      kTwice, "--device", "cpu", "--kernel", folder.path() / "kernels",
                 "--output", output, "--json",   "-"} +
           more;
  }

  [[nodiscard]] std::vector<std::filesystem::path> result_files() const {
    std::vector<std::filesystem::path> files;
    std::error_code ignored;
    for (const auto& file : std::filesystem::directory_iterator(output + "/results", ignored)) {
      if (file.path().extension() == ".json") files.push_back(file.path());
    }
    return files;
  }

  ScratchFolder folder;
  std::string output = folder.path() / "my résults";
  Words statuses;
};

TEST_F(Sweeps, ResumeJudgesOnlyWhatIsMissingChangedOrDamaged) {
  write_candidates(6);
  const Outcome first = run_kbench(sweep());
  ASSERT_EQ(column(results_of(first), "status"), statuses) << first;

  const Outcome same = run_kbench(sweep({"--resume"}));
  EXPECT_THAT(same.err, HasSubstr("6 results are kept"));
  EXPECT_EQ(same.json(), first.json());
  EXPECT_EQ(same.exit_code, 1);

  const auto files = result_files();
  folder.write(output + "/seed.json", "{");
  std::filesystem::remove(files.at(0));
  folder.write(files.at(1), file_bytes(files[1]).substr(0, 100));
  std::string altered = file_bytes(files.at(2));
  folder.write(files[2], altered.replace(altered.find("\"elements\":131"), 14, "\"elements\":132"));
  const Outcome mended = run_kbench(sweep({"--resume"}));
  EXPECT_THAT(mended.err, AllOf(HasSubstr("3 results are kept"), HasSubstr(files[1].filename()),
                                HasSubstr(files[2].filename())));
  EXPECT_EQ(column(results_of(mended), "status"), statuses);
  EXPECT_EQ(mended.json().at("seed"), first.json().at("seed"));

  write_candidate(2, "2");
  EXPECT_THAT(run_kbench(sweep({"--resume"})).err,
              AllOf(HasSubstr("5 results are kept"), HasSubstr("For 1, the kernel")));
  std::filesystem::remove(folder.path() / "kernels/1000.hip");
  EXPECT_THAT(run_kbench(sweep({"--resume"})).err,
              AllOf(HasSubstr("5 results are kept"), HasSubstr("1 of the folder's kernels")));
  EXPECT_THAT(run_kbench(sweep({"--resume", "--rtol", "1e-3"})).err,
              HasSubstr("0 results are kept"));
  folder.write("kernels/two.h", "constexpr int kTwo = 4;");
  EXPECT_THAT(column(results_of(run_kbench(sweep({"--resume", "--rtol", "1e-3"}))), "status"),
              ElementsAre("wrong", "passed", "wrong", "wrong", "wrong"));
}

TEST_F(Sweeps, AnotherRunIsNeverOverwritten) {
  write_candidates(1);
  ASSERT_EQ(run_kbench(sweep({"--seed", "7"})).exit_code, 0);
  const std::string stored = file_bytes(result_files().at(0));
  for (const auto& [more, words] :
       std::map<Words, std::string>{{{}, "--resume"},
                                    {{"--shard", "0/2"}, "--resume"},
                                    {{"--resume", "--seed", "8"}, "seed 7"},
                                    {{"--resume", "--wave-size", "32"}, "64 lanes"}}) {
    const Outcome refused = run_kbench(sweep(more));
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, HasSubstr(words));
  }
  EXPECT_THAT(judge_on_cpu({kTwice, "--output", result_files().at(0)}).err,
              HasSubstr("needs a folder"));
  const Outcome other = judge_on_cpu({kGelu, "--output", output, "--resume"});
  EXPECT_EQ(other.exit_code, 2);
  EXPECT_THAT(other.err, AllOf(HasSubstr("other kernels"), HasSubstr("1000.hip")));
  EXPECT_EQ(file_bytes(result_files().at(0)), stored);
  EXPECT_THAT(run_kbench(sweep({"--resume"})).err, HasSubstr("1 results are kept"));
}

TEST_F(Sweeps, ARunConfigHoldsTheirOptions) {
  write_candidates(4);
  const std::string config = folder.write(
      "run.yaml",
      "{kernel: kernels, device: 'cpu:2', output: my résults, resume: true, shard: 1/3}");
  const Words command{"run", kTwice, "--config", config};
  EXPECT_THAT(text_of(only_result(run_for_json(command)), "kernel"), HasSubstr("1001.hip"));
  const Outcome whole = run_for_json(command + Words{"--shard", "0/1"});
  EXPECT_THAT(whole.err, HasSubstr("1 results are kept"));
  EXPECT_EQ(column(results_of(whole), "status"), statuses);
  EXPECT_EQ(result_files().size(), 4);
}

TEST_F(Sweeps, ShardsShareAFolderAndASeed) {
  write_candidates(7);
  std::list<Process> shards;
  for (const char* shard : {"0/3", "1/3", "2/3"}) {
    shards.emplace_back(Words{KBENCH_EXECUTABLE} + sweep({"--shard", shard}));
  }
  std::vector<json> parts;
  for (Process& shard : shards) parts.push_back(shard.wait().json());
  const Outcome whole = run_kbench(sweep({"--resume"}));
  EXPECT_THAT(whole.err, HasSubstr("7 results are kept"));
  EXPECT_EQ(column(results_of(whole), "status"), statuses);
  for (std::size_t i = 0; i < 7; ++i) {
    EXPECT_EQ(parts[i % 3].at("results").at(i / 3), results_of(whole)[i]);
    EXPECT_EQ(parts[i % 3].at("seed"), whole.json().at("seed"));
  }
  for (const char* bad : {"3/3", "1", "-1/2", "0/0", "0/2x"}) {
    EXPECT_EQ(run_kbench({"run", kTwice, "--shard", bad}).exit_code, 2) << bad;
  }
}

// scripts/benchmarks/interrupted_sweep.py does this at a larger size.
TEST_F(Sweeps, KillsLoseNothing) {
  write_candidates(24);
  std::mt19937 random(std::random_device{}());
  for (int i = 0; i < 3; ++i) {
    const std::size_t goal = std::min<std::size_t>(result_files().size() + random() % 6, 24);
    const Process run(Words{KBENCH_EXECUTABLE} + sweep({"--resume"}));
    ASSERT_TRUE(eventually([&] { return result_files().size() >= goal; }));
    usleep(random() % 50000);
  }
  const Outcome last = run_kbench(sweep({"--resume"}));
  EXPECT_EQ(column(results_of(last), "status"), statuses);
  EXPECT_THAT(last.err, Not(HasSubstr("damaged")));
  EXPECT_EQ(result_files().size(), 24);
}

TEST_F(Sweeps, SeveralWorkersKeepTheOrder) {
  write_candidates(7);
  EXPECT_EQ(column(results_of(run_kbench(sweep({"--device", "cpu:3"}))), "status"), statuses);
}

}  // namespace
}  // namespace kbench::test
