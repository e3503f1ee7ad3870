#include "kbench/results/file_claims.h"

#include <gtest/gtest.h>

#include "support/scratch_folder.h"

namespace kbench::test {
namespace {

class Claims : public testing::Test {
 protected:
  [[nodiscard]] std::string at(const std::string& name) const { return folder.path() / name; }

  // After what is claimed so far.
  [[nodiscard]] bool may_write(const std::string& path) const try {
    FileClaims(claims).writes(path, "--json");
    return true;
  } catch (const OutputClash&) {
    return false;
  }

  ScratchFolder folder;
  FileClaims claims;
};

TEST_F(Claims, KnowAFileHoweverItIsSpelled) {
  claims.reads(folder.write("a.hip", "text"), "a kernel");
  std::filesystem::create_symlink("a.hip", at("soft"));
  std::filesystem::create_hard_link(at("a.hip"), at("hard"));
  std::filesystem::create_directory_symlink(".", at("here"));
  for (const char* name : {"a.hip", "soft", "hard", "here/a.hip", "absent/../soft"}) {
    EXPECT_FALSE(may_write(at(name))) << name;
  }
  EXPECT_FALSE(may_write(std::filesystem::relative(at("a.hip"))));
  EXPECT_TRUE(may_write(folder.write("copy.hip", "text")));
}

TEST_F(Claims, KeepOutputsApartBeforeTheyExist) {
  claims.writes(at("new/out"), "--csv");
  claims.writes("-", "--html");
  std::filesystem::create_symlink("new/out", at("broken"));
  std::filesystem::create_symlink("loop", at("loop"));
  for (const char* name : {"new/./out", "broken", "new", "new/out/below"}) {
    EXPECT_FALSE(may_write(at(name))) << name;
  }
  EXPECT_FALSE(may_write("-"));
  EXPECT_TRUE(may_write(at("new/other")));
  EXPECT_TRUE(may_write(at("loop")));
}

TEST_F(Claims, LeaveRoomBesideAResultFoldersOwnFiles) {
  std::filesystem::create_hard_link(folder.write("run/seed.json", "{}"), at("hard"));
  claims.writes_run(at("run/"), "--output");
  const std::string result = "run/results/" + std::string(32, 'a') + ".json";
  for (const char* name : {"hard", "run/shard-1-of-12.json", "run/slurm/7-0.log", result.c_str()}) {
    EXPECT_FALSE(may_write(at(name))) << name;
  }
  for (const char* name : {"run/run.json", "run/results/all.json", "seed.json"}) {
    EXPECT_TRUE(may_write(at(name))) << name;
  }

  FileClaims other;
  other.reads(at("hard"), "the run config");
  EXPECT_THROW(other.writes_run(at("run"), "--output"), OutputClash);
}

}  // namespace
}  // namespace kbench::test
