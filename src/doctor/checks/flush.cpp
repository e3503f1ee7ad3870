#include <fmt/format.h>

#include "checks.h"
#include "kbench/core/statistics.h"
#include "kbench/judge/timing_probe.h"

namespace kbench {
namespace {

constexpr int kReadsPerSize = 9;
// What is read to make memory certainly cold, in units of the cache that the flush assumes.
constexpr std::size_t kSweptCaches = 8;
// A smaller gap between a cold read and a warm one could be noise.
constexpr double kClearlyColder = 1.25;
constexpr double kLeastEvicted = 0.7;

// The median times, in milliseconds, to read memory that was just read.
struct ReadTimes {
  double warm = 0;
  double flushed = 0;
  double cold = 0;  // After the flush, and then the sweep.
};

ReadTimes time_reads(TimingProbe& probe, std::byte* data, std::size_t bytes,
                     const Buffer::Extent& sweep) {
  const auto read = [&] { probe.read_through(data, bytes); };
  std::vector<double> warm;
  std::vector<double> flushed;
  std::vector<double> cold;
  read();
  for (int i = 0; i < kReadsPerSize; ++i) {
    read();  // Some caches keep only what is used twice.
    warm.push_back(probe.time(read).milliseconds);
    probe.flush_cache();
    flushed.push_back(probe.time(read).milliseconds);
    probe.flush_cache();
    probe.read_through(sweep.data, sweep.bytes);
    cold.push_back(probe.time(read).milliseconds);
  }
  return {median(warm), median(flushed), median(cold)};
}

std::unique_ptr<Buffer> allocate_zeros(Device& device, std::size_t bytes) {
  std::unique_ptr<Buffer> buffer = device.allocate(bytes, "testing the flush");
  device.fill(buffer->extent().data, 0, bytes);
  return buffer;
}

}  // namespace

// The real cache may be a fraction of the assumed one, so several sizes are tried. Those that are
// well past an L2 are what test an Infinity Cache.
Finding check_flush(Device& device, const JudgeCode& code) {
  const std::size_t cache = device.info().cache_bytes;
  TimingProbe probe(device, code);
  const std::unique_ptr<Buffer> data = allocate_zeros(device, cache / 2);
  const std::unique_ptr<Buffer> sweep = allocate_zeros(device, kSweptCaches * cache);

  Finding finding{.state = Finding::State::warning,
                  .message = "cold reads were hardly slower than warm ones, so nothing is shown",
                  .figures = {{"cache_bytes", cache}}};
  std::optional<double> least;
  for (const int part : {2, 4, 8, 16}) {
    const std::size_t bytes = cache / part;
    const ReadTimes times = time_reads(probe, data->extent().data, bytes, sweep->extent());
    finding.figures.emplace_back(fmt::format("warm_ms_{}", bytes), times.warm);
    finding.figures.emplace_back(fmt::format("flushed_ms_{}", bytes), times.flushed);
    finding.figures.emplace_back(fmt::format("cold_ms_{}", bytes), times.cold);
    if (times.cold <= kClearlyColder * times.warm) continue;
    const double evicted = (times.flushed - times.warm) / (times.cold - times.warm);
    if (least && *least <= evicted) continue;
    least = evicted;
    finding.message =
        fmt::format("reading {} takes {:.1f} us warm, {:.1f} us flushed and {:.1f} us cold",
                    format_bytes(bytes), 1e3 * times.warm, 1e3 * times.flushed, 1e3 * times.cold);
  }
  if (!least) return finding;
  finding.figures.emplace_back("least_evicted", *least);
  if (*least >= kLeastEvicted) finding.state = Finding::State::passed;
  return finding;
}

}  // namespace kbench
