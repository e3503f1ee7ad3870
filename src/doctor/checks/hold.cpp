#include <fmt/format.h>

#include <thread>

#include "checks.h"
#include "kbench/core/statistics.h"
#include "kbench/judge/timing_probe.h"

namespace kbench {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr int kHolds = 9;
constexpr Milliseconds kHostDelay{4};
// It should last about 30 ms, or four times that where the device's clock is slow.
constexpr Milliseconds kShortestPatience{10};
constexpr Milliseconds kLongestPatience{250};

}  // namespace

Finding check_hold(Device& device, const JudgeCode& code) {
  using State = Finding::State;
  TimingProbe probe(device, code);

  // The host dawdles between the two events. Held, they are still reached together.
  std::vector<double> readings;
  int expired = 0;
  for (int i = 0; i < kHolds; ++i) {
    const TimingProbe::Reading reading =
        probe.time([] { std::this_thread::sleep_for(kHostDelay); });
    readings.push_back(reading.milliseconds);
    expired += reading.hold_expired ? 1 : 0;
  }
  const double leaked = median(readings);

  // The host waits for the stream, so this hold can only end by giving up.
  const auto start = std::chrono::steady_clock::now();
  const bool gave_up = probe.time([&device] { device.synchronize(); }).hold_expired;
  const Milliseconds patience = std::chrono::steady_clock::now() - start;

  Finding finding{.state = State::warning,
                  .figures = {{"holds", kHolds},
                              {"expired", expired},
                              {"host_delay_ms", kHostDelay.count()},
                              {"reading_ms", leaked},
                              {"gave_up_after_ms", patience.count()}}};
  if (!gave_up) {
    finding.state = State::failed;
    finding.message = "a hold ended with no release, and did not say that it gave up";
  } else if (2 * expired > kHolds) {
    finding.message = fmt::format("{} of {} holds ran out before their release", expired, kHolds);
  } else if (leaked > kHostDelay.count() / 4) {
    finding.message = fmt::format("a delay of {} ms on the host put {:.3f} ms into a held reading",
                                  kHostDelay.count(), leaked);
  } else if (patience < kShortestPatience || patience > kLongestPatience) {
    finding.message = fmt::format("it gave up after {:.0f} ms, not about 30", patience.count());
  } else {
    finding.state = State::passed;
    finding.message =
        fmt::format("it holds, is released, and gives up after {:.0f} ms", patience.count());
  }
  return finding;
}

}  // namespace kbench
