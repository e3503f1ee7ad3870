#include "hostcall.h"

#include <bit>
#include <cstring>

#include "print_format.h"
#include "rig.h"

namespace kbench::emulator::testing::printing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Words = std::vector<std::uint64_t>;

Words words_of(const std::string& text) {
  Words words(text.size() / 8 + 1);
  std::memcpy(words.data(), text.data(), text.size());
  return words;
}

std::string formatted(const std::string& format, const Words& arguments) {
  Words words = words_of(format);
  words.insert(words.end(), arguments.begin(), arguments.end());
  return format_message(words);
}

TEST(PrintFormat, TakesEachIntegerAtItsOwnWidth) {
  const std::uint64_t bits = 0x1'ffff'fffe;
  EXPECT_EQ(formatted("%d %u %hhx %hd %lld %zx", Words(6, bits)),
            "-2 4294967294 fe -2 8589934590 1fffffffe");
  EXPECT_EQ(formatted("[%*d][%-4c][%+.*f][%#06o]%%",
                      {0xfffffffc, 7, 'k', 2, std::bit_cast<std::uint64_t>(0.256), 8}),
            "[7   ][k   ][+0.26][000010]%");
}

TEST(PrintFormat, SurvivesWhatNoPrintfShouldBeGiven) {
  EXPECT_EQ(formatted("a%nb%d", {8, 5}), "ab5");
  EXPECT_EQ(formatted("%d %s %1$d %y %", {1}), "1 %s %1$d %y %");
  EXPECT_EQ(formatted("%s", {0x6867666564636261}), "abcdefgh");
  EXPECT_EQ(format_message({}), "");
  for (const char* format : {"%99999999999999999999d%9999999d", "%*d%d", "%.*f%d"}) {
    const std::size_t size = formatted(format, {0x7fffffff, 1, 1}).size();
    EXPECT_GE(size, kLongestMessage) << format;
    EXPECT_LT(size, kLongestMessage + 8) << format;
  }
}

TEST(HostcallBuffer, RefusesAStackThatLoops) {
  Hostcall hostcall;
  auto* header = reinterpret_cast<std::uint64_t*>(hostcall.memory().data());
  constexpr int kHeaders = 0, kFreeStack = 3, kReadyStack = 4;
  header[kReadyStack] = *std::bit_cast<std::uint64_t*>(header[kHeaders]) = header[kFreeStack];
  EXPECT_THROW(hostcall.serve([](std::string_view, bool) {}), Fault);
}

class Printing : public OnArch {};

TEST_P(Printing, GoesThroughTheDeviceLibrary) {
  Rig rig(GetParam(), R"(
extern "C" __global__ void k(int* counts) {
  const int t = threadIdx.x;
  if (t % 50 == 1) {
    counts[t] = printf("thread %d has a format that needs more than one packet: %s, %.2f, %lld\n",
                       -t, t > 60 ? "a late one" : "early", t / 4.0f, 1LL << 40);
  }
}
extern "C" __global__ void fails(int limit) {
  if (threadIdx.x >= limit) kbench_assert_fail("threadIdx.x < limit", __FILE__, __LINE__);
}
extern "C" __device__ unsigned long long __ockl_devmem_request(unsigned long long, unsigned long long);
extern "C" __global__ void allocates(int size) { __ockl_devmem_request(0, size); })",
          {"k", "fails", "allocates"});
  std::vector<int> counts(128);
  rig.run("k", 1, 128, counts);
  std::size_t total = 0;
  for (const auto& [thread, end] : std::map<int, std::string>{
           {1, "early, 0.25"}, {51, "early, 12.75"}, {101, "a late one, 25.25"}}) {
    const std::string line = "thread " + std::to_string(-thread) +
                             " has a format that needs more than one packet: " + end +
                             ", 1099511627776\n";
    EXPECT_THAT(rig.printed, HasSubstr(line));
    EXPECT_EQ(counts[thread], line.size());
    total += line.size();
  }
  EXPECT_EQ(rig.printed.size(), total);

  EXPECT_THAT([&] { rig.run("fails", 1, 64, 63); },
              ThrowsMessage<Fault>(HasSubstr("threadIdx.x < limit")));
  EXPECT_THAT([&] { rig.run("allocates", 1, 1, 64); },
              ThrowsMessage<MachineError>(HasSubstr("malloc")));
}

INSTANTIATE_TEST_SUITE_P(Archs, Printing, ::testing::Values("gfx942", "gfx1201"), arch_name);
INSTANTIATE_TEST_SUITE_P(Rocm7, Printing, ::testing::Values("gfx950"), arch_name);

}  // namespace
}  // namespace kbench::emulator::testing::printing
