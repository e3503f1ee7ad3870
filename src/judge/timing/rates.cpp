#include "card_survey.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace kbench {
namespace {

// Well past any cache, and freed again before a case starts.
constexpr std::size_t kCopyBytes = std::size_t{512} << 20;
constexpr int kCopiesPerRound = 8;
constexpr int kMostRounds = 40;
constexpr double kSteady = 1.01;

constexpr int kFlushesPerProbe = 4;
constexpr double kQuietFlush = 1.04;
constexpr std::chrono::milliseconds kLongestWipe{100};

// Programs take turns of about 2 ms on a GPU.
constexpr std::int64_t kWatchCycles = 8'000'000;
constexpr std::int64_t kLostTurnCycles = 500'000;

// Reading alone is a little faster than copying.
constexpr double kFastestShareOfCopy = 1.25;
constexpr double kNoisyInterval = 1.05;

double milliseconds_of_repeats(Device& device, int repeats, const std::function<void()>& work) {
  const std::unique_ptr<Event> start = device.make_event();
  const std::unique_ptr<Event> stop = device.make_event();
  work();  // Covers the host's time to queue the rest.
  start->record();
  for (int i = 0; i < repeats; ++i) work();
  stop->record();
  stop->wait();
  return stop->milliseconds_since(*start);
}

}  // namespace

double settle_clocks(Bench& bench) {
  Device& device = bench.device;
  if (device.free_bytes() < 3 * kCopyBytes) return 0;
  const std::unique_ptr<Buffer> space = device.allocate(2 * kCopyBytes, "measuring the copy rate");
  std::byte* data = space->extent().data;
  const auto copy = [&] { device.copy(data + kCopyBytes, data, kCopyBytes); };
  double best = 0;
  for (int round = 0; round < kMostRounds; ++round) {
    const double taken = milliseconds_of_repeats(device, kCopiesPerRound, copy);
    const double rate = 2e3 * kCopiesPerRound * kCopyBytes / taken;
    if (rate < kSteady * best) break;
    best = rate;
  }
  return best;
}

void await_quiet_memory(Bench& bench) {
  const auto flush = [&] { bench.flush_cache(); };
  const auto deadline = std::chrono::steady_clock::now() + kLongestWipe;
  double& quiet = bench.card.quiet_flush_ms;
  for (;;) {
    const double taken = milliseconds_of_repeats(bench.device, kFlushesPerProbe, flush);
    // A slowness that outlasts the wait is the card's new pace, and not worth waiting for again.
    if (quiet == 0 || taken < quiet || std::chrono::steady_clock::now() > deadline) quiet = taken;
    if (taken <= kQuietFlush * quiet) return;
  }
}

bool is_shared(Bench& bench) {
  auto* gate = reinterpret_cast<kernels::Gate*>(bench.gate->extent().data);
  bench.instruments.gpu()->launch("watch_clock", 1, 1,
                                  kernels::HoldArguments{gate, 0, kWatchCycles});
  bench.device.synchronize();
  return gate->longest_gap > kLostTurnCycles;
}

void rate_case(const CardState& card, const Case& which, CaseResult& result) {
  Timing& timing = result.timing;
  if (which.kind != CaseKind::listed || !timing.reference_ms) return;
  if (card.shared) {
    result.warnings.emplace_back("another program is using the GPU, which disturbs the times");
  }
  if (timing.unheld_samples > 0) {
    result.warnings.emplace_back(
        "the reference waits for the GPU, so its time includes the host's");
  }
  if (!timing.kernel_ms) return;
  if (*timing.speedup * kNoisyInterval < timing.speedup_ci->second) {
    result.warnings.push_back(fmt::format(
        "the times are noisy: the speedup is between {:.3g} and {:.3g}. Is the GPU shared, or hot?",
        timing.speedup_ci->first, timing.speedup_ci->second));
  }

  const double seconds = *timing.kernel_ms / 1e3;
  const double bytes = total_bytes(which.inputs) + total_bytes(which.outputs);
  timing.gigabytes_per_second = bytes / seconds / 1e9;
  if (which.flops) timing.teraflops = *which.flops / seconds / 1e12;
  if (card.copy_rate == 0) return;
  timing.share_of_copy_rate = bytes / seconds / card.copy_rate;
  // What still lies in the cache at the end has not been written yet.
  const double moved = bytes - static_cast<double>(card.cache_bytes);
  const double floor_seconds = moved / (kFastestShareOfCopy * card.copy_rate);
  timing.below_floor = seconds < floor_seconds;
  if (!timing.below_floor) return;
  result.warnings.push_back(fmt::format(
      "the time is below the {:.3g} ms that moving the tensors once takes: the kernel cannot have "
      "read all its inputs",
      1e3 * floor_seconds));
}

}  // namespace kbench
