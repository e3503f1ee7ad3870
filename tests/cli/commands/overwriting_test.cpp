#include "work_folder.h"

// No output of any command replaces one of its inputs, or another output.
namespace kbench::test {
namespace {

class Overwriting : public InWorkFolder {
 protected:
  Overwriting() {
    add_task("task");
    folder.write("a.hip", kernel_times("F", "#include \"outer.h\"\n#pragma kbench tune F 2 3"));
    folder.write("outer.h", "#include \"inner.json\"\n");
    folder.write("inner.json", "// A header, whatever its name.\n");
  }

  [[nodiscard]] std::map<std::string, std::string> all_files() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
      if (entry.is_regular_file()) files[entry.path()] = file_bytes(entry.path());
    }
    return files;
  }

  void expect_refused(const std::vector<Words>& commands,
                      const std::string& cause = "would overwrite") const {
    const auto before = all_files();
    for (const Words& command : commands) {
      SCOPED_TRACE(testing::PrintToString(command));
      const Outcome outcome = finish(command);
      EXPECT_EQ(outcome.exit_code, 2);
      EXPECT_THAT(outcome.out + outcome.err, HasSubstr(cause));
      ASSERT_EQ(all_files(), before);
    }
  }

  const Words mine{"task", "--kernel", "a.hip"};
};

TEST_F(Overwriting, EachCommandKeepsItsKernelsHeadersAndTasks) {
  folder.write("run.yaml", "{tasks: task, device: cpu, json: run.yaml}");
  folder.write("broken/config.yaml", "inptus: {}");
  folder.write("module.py", "load('m', ['unit.cu'])\n");
  folder.write("unit.cu", "#include \"outer.h\"\n");
  const Words compile{"compile", "--arch", "gfx942"};
  expect_refused({run + mine + Words{"--json", "inner.json"},
                  run + mine + Words{"--json", "a.hip"},
                  run + Words{"a.hip", "--json", "a.hip"},
                  run + Words{"task", "--kernel", "module.py", "--json", "outer.h"},
                  run + Words{"broken", "--json", "broken/config.yaml"},
                  {"run", "--config", "run.yaml"},
                  compile + mine + Words{"--json", "outer.h"},

                  Words{"tune"} + mine + Words{"--json", "inner.json"},
                  {"validate", "task", "--json", "task/kernel.hip"},
                  {"list", "task", "--json", "task/reference.py"},
                  {"new", "task", "--force", "--kernel", "task/reference.py"}});
}

TEST_F(Overwriting, ARunThatFailsEarlyWritesItsJsonOverNoSource) {
  folder.write("bad.yaml", "devise: cpu");
  expect_refused({{"run", "--config", "bad.yaml", "--json", "bad.yaml"}}, "devise");
  const Words failing = run + mine + Words{"--kernel", "absent.hip", "--json"};
  expect_refused({failing + Words{"outer.h"}}, "absent.hip");

  for (const std::string& name : Words{"new", "new", folder.write("earlier.json", "earlier")}) {
    EXPECT_EQ(finish(failing + Words{name}).exit_code, 2);
    EXPECT_EQ(json::parse(file_bytes(at(name))).at("results"), json::array());
  }
}

TEST_F(Overwriting, TunedFilesAreReadOrUpdatedButNotReplaced) {
  const Words tune = Words{"tune", "--device", "cpu"} + mine;
  std::filesystem::create_symlink("a.tuned.json", at("broken"));
  expect_refused(
      {tune + Words{"--json", "broken"}, tune + Words{"--json", "a.tuned.cpu-wave64.progress"}});
  for (int i = 0; i < 2; ++i) ASSERT_EQ(finish(tune).exit_code, 0);
  expect_refused({run + mine + Words{"--tuned", "--json", "a.tuned.json"},
                  run + mine + Words{"--tuned-file", "broken", "--json", "a.tuned.json"}});
}

TEST_F(Overwriting, AResultFolderKeepsItsOwnFilesAndTakesOthers) {
  const Words sweep = run + Words{"task", "--output", "out", "--resume", "--json"};
  expect_refused({sweep + Words{"out/seed.json"}});
  for (int i = 0; i < 2; ++i) ASSERT_EQ(finish(sweep + Words{"out/run.json"}).exit_code, 0);
  const std::filesystem::path result = *std::filesystem::directory_iterator(at("out/results"));
  expect_refused({{"report", "out", "--csv", result},

                  {"report", "out", "--arena", "both", "--junit", "both"},
                  {"compare", "out/run.json", "out", "--json", "out/shard-0-of-1.json"}});
}

TEST_F(Overwriting, AProblemKeepsWhatItImports) {
  folder.write("problems/p.py", "import sizes\ndef get_inputs(): pass\n");
  folder.write("problems/sizes.py", "N = 1\n");
  const Words import{"import", "problems", "--output", "out", "--force"};
  expect_refused({import + Words{"--json", "problems/sizes.py"},
                  import + Words{"--json", "out/p/config.yaml"},
                  run + Words{"problems", "--json", "problems/p.py"}});
  std::filesystem::create_directories(at("out/p"));
  std::filesystem::create_symlink(at("problems/p.py"), at("out/p/reference.py"));
  expect_refused({import});
}

}  // namespace
}  // namespace kbench::test
