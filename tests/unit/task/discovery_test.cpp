#include "kbench/task/discovery.h"

#include "kbench/task/candidates.h"
#include "kbench/task/problems.h"
#include "sample_task.h"

namespace kbench::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

std::vector<std::string> ids_under(const std::vector<std::string>& paths) {
  std::vector<std::string> ids;
  for (const fs::path& config : find_tasks(paths)) ids.push_back(task_id(config));
  return ids;
}

TEST(Discovery, FindsEachTaskOnceInOrder) {
  const ScratchFolder folder;
  for (const char* task : {"l2/b", "l1/z", "l1/a", "l1/a/runs", ".old/c"}) {
    folder.write(fs::path("tasks") / task / "config.yaml", "");
  }
  const fs::path root = folder.path() / "tasks";
  fs::create_directory_symlink(root, root / "l1/loop");
  fs::create_directory_symlink(root / "l2", root / "alias");
  EXPECT_THAT(ids_under({root}), ElementsAre("l1/a", "l1/z", "l2/b"));
  EXPECT_THAT(ids_under({root / "l2/b/config.yaml", root / "l1/z/", root}),
              ElementsAre("l2/b", "l1/z", "l1/a"));

  const fs::path before = fs::current_path();
  fs::current_path(root / "l1/a");
  EXPECT_THAT(ids_under({".", "config.yaml", "../z"}), ElementsAre("l1/a", "l1/z"));
  fs::current_path(before);
}

TEST(Discovery, IdsCountFromTheNearestTasksFolder) {
  EXPECT_EQ(task_id("/tasks/x/tasks/a/b/config.yaml"), "a/b");
  EXPECT_EQ(task_id("/mine/softmax/config.yaml"), "softmax");
  EXPECT_EQ(task_id("/mine/tasks/config.yaml"), "tasks");
}

TEST(Discovery, RefusesPathsWithoutATask) {
  const ScratchFolder folder;
  EXPECT_THROW(find_tasks({folder.path() / "none"}), InputError);
  EXPECT_THROW(find_tasks({folder.write("run.yaml", "")}), InputError);
  EXPECT_THROW(find_tasks({folder.path()}), InputError);
}

class Candidates : public testing::Test {
 protected:
  void add(const std::vector<std::string>& files, const std::string& text = "") const {
    for (const std::string& file : files) folder_.write(file, text);
  }
  // Below the folder, as is what passed_over() then gives.
  std::vector<std::string> found(const std::string& id, bool only_task,
                                 const std::string& task_folder = "tasks/t") {
    CandidateFinder finder({folder_.path()}, only_task);
    std::vector<std::string> files = finder.find(id, task_folder + "/config.yaml");
    for (std::string& file : files) file.erase(0, folder_.path().native().size() + 1);
    passed_over_ = finder.passed_over();
    return files;
  }

  ScratchFolder folder_;
  std::string passed_over_;
};

TEST_F(Candidates, AreTheHipFilesIfThereAreAny) {
  add({"b.hip", "a.hip", "._a.hip", "notes.txt", "c.cu", "l1/t.hip", "l1/t/2.hip", "l1/t/1.hip"});
  EXPECT_THAT(found("l1/t", true), ElementsAre("a.hip", "b.hip"));
  EXPECT_EQ(passed_over_, "--kernel passed over " + (folder_.path() / "c.cu").string());
  EXPECT_THAT(found("l1/t", false), ElementsAre("l1/t.hip", "l1/t/1.hip", "l1/t/2.hip"));
  EXPECT_THAT(found("l1/other", false), ElementsAre());
  const std::string notes = folder_.path() / "notes.txt";
  EXPECT_THAT(CandidateFinder({notes}, true).find("t", ""), ElementsAre(notes));
  EXPECT_THROW(CandidateFinder({folder_.path() / "none"}, true), InputError);
}

TEST_F(Candidates, AreOtherwiseOfTheOtherKinds) {
  add({"a.cu", "b.cpp", "helper.py", "common.h", "t.cu", "t/1.cpp"});
  add({"c.py"}, "class ModelNew: pass");
  EXPECT_THAT(found("t", true), ElementsAre("a.cu", "b.cpp", "c.py", "t.cu"));
  EXPECT_THAT(passed_over_, testing::EndsWith("helper.py"));
  EXPECT_THAT(found("t", false), ElementsAre("t.cu", "t/1.cpp"));
}

TEST_F(Candidates, WithKernelBenchsNamesFindTheirProblem) {
  const std::string first = "level_1_problem_19_sample_0_kernel.py";
  const std::string second = "level_1_problem_19_sample_1_kernel.py";
  const std::string other = "level_1_problem_1_sample_0_kernel.py";
  add({first, second, other, "level_2_problem_1_sample_0_kernel.py"});
  for (const bool only_task : {true, false}) {
    EXPECT_THAT(found("19_ReLU", only_task), ElementsAre(first, second));
    EXPECT_THAT(found("1_Matmul", only_task, "out/level1/1_Matmul"), ElementsAre(other));
    EXPECT_THAT(found("19_Conv", only_task, "level2/19_Conv.py"), ElementsAre());
    EXPECT_THAT(found("1_Matmul", only_task), ElementsAre());  // It may be of either level.
    EXPECT_THAT(passed_over_, testing::HasSubstr(other));
  }
  CandidateFinder by_file({folder_.path() / first, folder_.path() / other}, false);
  EXPECT_THAT(by_file.find("19_ReLU", "level1/19_ReLU/config.yaml"),
              ElementsAre(folder_.path() / first));
  EXPECT_THAT(by_file.find("19_Conv", "level2/19_Conv/config.yaml"), ElementsAre());
}

TEST_F(Candidates, OfATasksOwnMayBeOfAnyKind) {
  const std::filesystem::path usual = folder_.path() / "kernel.hip";
  EXPECT_EQ(own_kernel(usual), usual);
  add({"kernel.py"});
  EXPECT_EQ(own_kernel(usual).filename(), "kernel.py");
  add({"kernel.hip"});
  EXPECT_EQ(own_kernel(usual), usual);
}

TEST(Problems, AreFoundWhereThereIsNoTask) {
  const ScratchFolder folder;
  const std::string problem = "def get_inputs(): pass\n";
  const auto relu = folder.write("kb/level1/19_ReLU.py", "import shared, lib.ops\n" + problem);
  const auto shared = folder.write("kb/level1/shared.py", "import shared\n");
  const auto ops = folder.write("kb/level1/lib/ops.py", "");
  folder.write("kb/level1/mine.py", "class ModelNew: pass\n" + problem);
  EXPECT_THAT(problems_at(folder.path() / "kb"), ElementsAre(relu));
  EXPECT_EQ(problem_id(relu), "level1/19_ReLU");
  EXPECT_THAT(files_of_problem(relu), testing::UnorderedElementsAre(relu, shared, ops));
  folder.write("kb/own/config.yaml", "");
  EXPECT_THAT(problems_at(folder.path() / "kb"), ElementsAre());

  const auto config = folder.write("tasks/arena/GELU/config.yaml", "");
  const auto module = folder.write("tasks/arena/GELU/pytorch_code_module/a.py", problem);
  const auto function = folder.write("tasks/arena/GELU/pytorch_code_functional/b.py", problem);
  const auto kernel = folder.write("tasks/arena/GELU/hip/gelu.hip", "");
  folder.write("tasks/arena/GELU/hip/gelu_ref.hip", "");
  EXPECT_THAT(problems_at(folder.path() / "tasks"), ElementsAre(module));
  EXPECT_THAT(problems_at(config), ElementsAre(module));
  EXPECT_EQ(problem_id(module), "arena/GELU");
  EXPECT_THAT(files_of_problem(module), ElementsAre(module, function));
  EXPECT_EQ(kernel_of_problem(module), kernel);
}

}  // namespace
}  // namespace kbench::test
