#include <gmock/gmock.h>

#include "kbench/results/json.h"
#include "kbench/results/result_folder.h"
#include "kbench/results/verdict.h"
#include "support/later_fields.h"
#include "support/process.h"

// Files that the first release wrote.
namespace kbench::test {
namespace {

using testing::ElementsAre;

std::filesystem::path released(const char* name) {
  return std::filesystem::path(KBENCH_SOURCE_DIR) / "tests/fixtures/2dbee5c" / name;
}

std::string text_without_new_fields(const kbench::Run& run) {
  Json json = encode(run);
  for (Json& result : json["results"]) erase_later_fields(result);
  for (const char* name : {"compute_units", "memory_bytes", "pci_id"}) json["device"].erase(name);
  // That release did not count a kernel whose skips were allowed.
  EXPECT_EQ(json["summary"]["passed"], 2);
  json["summary"]["passed"] = 1;
  return to_text(json, 2);
}

TEST(ReleasedFiles, EveryFieldOfARunAndOfAFolderSurvives) {
  for (const char* name : {"run.json", "folder"}) {
    const StoredRuns stored = read_stored_runs({released(name)});
    EXPECT_THAT(stored.problems, testing::IsEmpty());
    ASSERT_EQ(stored.runs.size(), 1U);
    EXPECT_EQ(text_without_new_fields(stored.runs[0]), file_bytes(released("run.json")));
  }
}

TEST(ReleasedFiles, APartialResultWithASpeedupPassed) {
  const StoredRuns stored = read_stored_runs({released("folder")});
  Words passing;
  for (const Result& result : stored.runs.at(0).results) {
    if (passed(result)) passing.push_back(result.kernel);
  }
  EXPECT_THAT(passing, ElementsAre("kernels/partial.hip", "kernels/passed.hip"));
}

TEST(ReleasedFiles, AFoldersSeedAndManifestAreWrittenAsTheyWere) {
  const ResultFolder old(released("folder"));
  const ScratchFolder scratch;
  const ResultFolder fresh(scratch.path());
  EXPECT_EQ(fresh.settle_seed(old.seed().value_or(0)), 1U);
  fresh.save(old.manifest({}));
  for (const char* name : {"seed.json", "shard-0-of-1.json"}) {
    EXPECT_EQ(file_bytes(fresh.path() / name), file_bytes(old.path() / name));
  }
}

}  // namespace
}  // namespace kbench::test
