#include "kbench/results/task_ids.h"

#include <gmock/gmock.h>

#include <random>

namespace kbench {
namespace {

using testing::ElementsAre;

Result seen_as(const std::string& id, const std::string& folder, const std::string& hash,
               const std::string& own_id = "") {
  return {.task = id, .task_sha256 = hash, .task_origin = {own_id.empty() ? id : own_id, folder}};
}

std::vector<std::string> settled_ids(std::vector<Result> results,
                                     EditedTask edited = EditedTask::is_another) {
  Run run{.results = std::move(results)};
  settle_task_ids(std::array{&run}, edited);
  std::vector<std::string> ids;
  ids.reserve(run.results.size());
  for (const Result& result : run.results) ids.push_back(result.task);
  return ids;
}

TEST(TaskIds, OneThatWasUnambiguousStays) {
  EXPECT_THAT(settled_ids({seen_as("x", "/in/level1/x", "a"), seen_as("x", "/in/level2/x", "a"),
                           seen_as("level1/x", "/tasks/level1/x", "b")}),
              ElementsAre("in/level1/x", "level2/x", "level1/x"));
}

TEST(TaskIds, AnEditedTaskIsAnotherOrTheSameAsAsked) {
  const std::vector results{seen_as("x", "/tasks/x", "0123456789"),
                            seen_as("x", "/tasks/x", "abcdefabcd")};
  EXPECT_THAT(settled_ids(results), ElementsAre("x@01234567", "x@abcdefab"));
  EXPECT_THAT(settled_ids(results, EditedTask::is_the_same), ElementsAre("x", "x"));
}

TEST(TaskIds, AResultWithOnlyAnIdJoinsTheOneTaskThatItCanBeOf) {
  const Result released{.task = "x"};
  EXPECT_THAT(settled_ids({released, seen_as("x", "/a/x", "a")}), ElementsAre("x", "x"));
  EXPECT_THAT(settled_ids({released, seen_as("x", "/a/x", "a"), seen_as("x", "/b/x", "b")}),
              ElementsAre("x", "a/x", "b/x"));
}

TEST(TaskIds, TheHashesOfAReleasedFolderTellItsTasksApart) {
  const Result one = seen_as("x", "", "1"), two = seen_as("x", "", "2");
  EXPECT_THAT(settled_ids({one, two}), ElementsAre("x@1", "x@2"));
  EXPECT_THAT(settled_ids({one, seen_as("x", "/tasks/x", "3")}), ElementsAre("x", "x"));
  EXPECT_THAT(settled_ids({two, seen_as("a/x", "/a/x", "1", "x"), seen_as("b/x", "/b/x", "2", "x")},
                          EditedTask::is_the_same),
              ElementsAre("b/x", "a/x", "b/x"));
}

TEST(TaskIds, CopiesThatARunToldApartStayApart) {
  EXPECT_THAT(settled_ids({seen_as("a/x", "/p/a/x", "h", "x"), seen_as("b/x", "/p/b/x", "h", "x"),
                           seen_as("x", "/elsewhere/b/x", "h")}),
              ElementsAre("a/x", "b/x", "b/x"));
}

TEST(TaskIds, DifferentTextsNeverShareOne) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::vector<Result> results;
    for (int i = 0; i < 8; ++i) {
      std::string folder = "/x";
      for (auto depth = random() % 4; depth > 0; --depth) {
        folder.insert(0, std::array{"/a", "/x", "/level1", "/level2"}.at(random() % 4));
      }
      const bool is_long = folder.size() > 2 && random() % 3 == 0;
      const std::string id =
          folder.substr(folder.rfind('/', folder.size() - (is_long ? 3 : 1)) + 1);
      results.push_back(seen_as(id, folder, "01234567" + std::to_string(random() % 4)));
    }
    const std::vector<std::string> ids = settled_ids(results);
    std::map<std::string, std::string> hashes;
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const std::string& hash = results[i].task_sha256;
      ASSERT_EQ(hashes.emplace(ids[i], hash).first->second, hash) << round;
    }
  }
}

}  // namespace
}  // namespace kbench
