#include "child.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include "checkup_writer.h"

namespace kbench {
namespace {

TEST(CheckInChild, OutlivesACheckThatHangs) {
  const Finding finding = check_in_child(
      [](WorkerLink&) {
        pause();
        return Finding{};
      },
      0.1);
  EXPECT_EQ(finding.state, Finding::State::failed);
  EXPECT_EQ(finding.message, "it did not end within 0.1 s");
}

TEST(CheckInChild, QuotesTheLastWordsOfOneThatAborts) {
  const Finding finding = check_in_child([](WorkerLink&) -> Finding {
    std::fputs("Memory access fault by GPU node-2\n", stderr);
    std::abort();
  });
  EXPECT_EQ(finding.state, Finding::State::failed);
  EXPECT_THAT(finding.message, testing::EndsWith("after: Memory access fault by GPU node-2"));
}

TEST(CheckInChild, SkipsOneThatHasNoRoom) {
  EXPECT_EQ(check_in_child([](WorkerLink&) -> Finding { throw OutOfMemory("full"); }).state,
            Finding::State::skipped);
  EXPECT_EQ(check_in_child([](WorkerLink&) -> Finding { throw MachineError("lost"); }).state,
            Finding::State::failed);
}

TEST(CheckupWriter, SaysWhatATroubleMeansAndIsUnhealthyOnlyAfterAFailure) {
  const Check check{"hold", nullptr, "Trust nothing.", "Verdicts stand."};
  CheckupWriter writer;
  writer.add_check(check, {Finding::State::skipped, "no GPU"});
  writer.add_check(check, {Finding::State::warning, "slow", {{"expired", 3}}});
  EXPECT_TRUE(writer.finish().healthy);
  writer.add_check(check, {Finding::State::failed, "hung"});

  const Checkup checkup = writer.finish();
  EXPECT_FALSE(checkup.healthy);
  EXPECT_THAT(checkup.text, testing::ContainsRegex("hold: failed: hung\n +Trust nothing"));
  const Json warning = Json::parse(checkup.json).at("checks").at(1);
  EXPECT_EQ(warning.at("status"), "warning");
  EXPECT_EQ(warning.at("meaning"), "Verdicts stand.");
  EXPECT_EQ(warning.at("figures").at("expired"), 3);
}

}  // namespace
}  // namespace kbench
