#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "kbench/core/error.h"
#include "kbench/process/child_group.h"
#include "kbench/process/program.h"
#include "kbench/process/wire.h"
#include "kbench/process/worker_process.h"

namespace kbench {

struct Nested {
  std::optional<double> number;
  std::variant<std::monostate, int, std::string> either;
};

struct Travelling {
  std::string bytes;
  std::array<int, 3> triple{};
  std::vector<Nested> nested;
  std::optional<Nested> absent;
};

namespace {

TEST(Wire, CarriesEveryFieldWithNoListOfThem) {
  const std::string not_text("\xff\0a", 3);
  const auto arrived =
      unpack<Travelling>(pack(Travelling{not_text, {1, 2, 3}, {{NAN, "text"}, {{}, 7}}}));
  EXPECT_EQ(arrived.bytes, not_text);
  EXPECT_THAT(arrived.triple, testing::ElementsAre(1, 2, 3));
  ASSERT_EQ(arrived.nested.size(), 2U);
  EXPECT_TRUE(std::isnan(arrived.nested[0].number.value_or(0)));
  EXPECT_EQ(std::get<std::string>(arrived.nested[0].either), "text");
  EXPECT_FALSE(arrived.nested[1].number);
  EXPECT_EQ(std::get<int>(arrived.nested[1].either), 7);
  EXPECT_FALSE(arrived.absent);
}

TEST(Channel, GivesWhatArrivedBeforeTheEnd) {
  const std::string large(1 << 20, 'x');
  ChildGroup child([&](int socket) {
    Channel(FileDescriptor(socket)).send("one\n" + frame_of(large) + frame_of("") + "cut");
  });
  EXPECT_EQ(child.channel().await_line(), "one");
  EXPECT_EQ(child.channel().await_frame(), large);
  EXPECT_EQ(child.channel().await_frame(), "");
  EXPECT_FALSE(child.channel().await_frame());
}

TEST(Worker, ThatIsStoppedSpendsNoTimeAndIsContinued) {
  WorkerProcess worker([](WorkerLink& link) {
    link.begin(Activity::candidate);
    raise(SIGSTOP);
    link.send("continued");
  });
  std::set<double> seconds_while_stopped;
  while (!worker.next_message()) {
    const WorkerProcess::Phase phase = worker.phase();
    if (!phase.usage.stopped.empty()) seconds_while_stopped.insert(phase.seconds);
    usleep(10000);
  }
  EXPECT_EQ(seconds_while_stopped.size(), 1U);
}

TEST(Worker, ThatIsStoppedStillGetsALongMessage) {
  ChildGroup child([](int socket) {
    raise(SIGSTOP);
    Channel channel{FileDescriptor(socket)};
    channel.send(std::to_string(channel.await_frame().value_or("").size()) + '\n');
  });
  child.send(frame_of(std::string(5000000, 'x')));
  EXPECT_EQ(child.await_line(), "5000000");
}

TEST(Program, GetsItsWordsAndEnvironmentUnchanged) {
  const CapturedRun run = run_captured(
      {"sh", "-c", R"(read -r line; printf '[%s]' "$line" "$A" "$HOME" "$@"; echo log >&2; exit 3)",
       "sh", "", "a \"b\" $c"},
      "input\n", {{"A", "x=y:z"}});
  EXPECT_EQ(run.output, R"([input][x=y:z][][][a "b" $c])");
  EXPECT_EQ(run.log, "log\n");
  EXPECT_EQ(run.exit_code, 3);
}

TEST(Program, ThatIsMissingOrKilledIsTheMachinesFault) {
  EXPECT_THROW(run_captured({"kbench-no-such-program"}, "", {}), MachineError);
  EXPECT_THROW(run_captured({"/"}, "", {}), MachineError);
  EXPECT_THROW(run_captured({"sh", "-c", "kill -9 $$"}, "", {}), ProcessKilled);
}

}  // namespace
}  // namespace kbench
