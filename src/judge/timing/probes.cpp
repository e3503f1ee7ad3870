#include "probes.h"

#include <algorithm>
#include <chrono>

#include "check/kernels/records.h"

namespace kbench {

std::string_view timing_device_code(std::string_view name);

namespace {

using std::chrono::milliseconds;

// A simulated GPU gets a token of the work.
bool is_simulated(const Device& device) { return device.info().traits.runs_on_host_cores; }

// Runs until the rate has not risen for `patience`: clocks take a while to rise, and to recover
// from a case that met the power limit.
double best_rate(const Device& device, milliseconds patience, const std::function<double()>& run) {
  constexpr double kRise = 1.005;
  constexpr milliseconds kLongest{1000};
  const auto start = std::chrono::steady_clock::now();
  auto risen = start;
  for (double best = 0;;) {
    const double rate = run();
    const auto now = std::chrono::steady_clock::now();
    if (rate > kRise * best) risen = now;
    best = std::max(best, rate);
    if (is_simulated(device) || now - risen > patience || now - start > kLongest) return best;
  }
}

// Memory loses time when it turns from reading to writing, so either alone beats a copy.
double measure_memory(Device& device, GpuKernels& kernels) {
  constexpr std::size_t kMostBytes = std::size_t{2} << 30, kSimulatedBytes = 16 << 10;
  constexpr milliseconds kPatience{15};
  const std::size_t bytes =
      is_simulated(device) ? kSimulatedBytes : std::min(kMostBytes, device.free_bytes() / 2);
  if (bytes < 4 * device.info().cache_bytes || bytes < kSimulatedBytes) return 0;
  const std::unique_ptr<Buffer> space = device.allocate(bytes, "measuring the memory's rate");
  const kernels::SpanArguments packs{space->extent().data, static_cast<std::int64_t>(bytes / 16)};
  double best = 0;
  for (const char* kernel : {"flush_by_writing", "flush_by_reading"}) {
    const auto pass = [&] { kernels.launch_over(kernel, 16 * packs.count, packs); };
    best = std::max(best, best_rate(device, kPatience, [&] {
                      return 1e3 * static_cast<double>(bytes) /
                             milliseconds_of_repeats(device, 1, pass);
                    }));
  }
  return best;
}

double measure_arithmetic(Device& device, const CodeObject& code) {
  constexpr int kBlocksPerUnit = 32, kMostRounds = 1 << 16;
  constexpr double kLeastMilliseconds = 1;
  constexpr milliseconds kPatience{100};
  const std::unique_ptr<Module> module = device.load(code);
  const std::unique_ptr<Buffer> result = device.allocate(2 * sizeof(float), "measuring a peak");
  const auto blocks = static_cast<std::uint32_t>(
      is_simulated(device) ? 1 : kBlocksPerUnit * device.info().target.compute_units);
  void* out = result->extent().data;
  int rounds = 1;
  unsigned zero = 0;
  std::array<void*, 3> arguments{static_cast<void*>(&out), &rounds, &zero};
  const auto run = [&] {
    return milliseconds_of_repeats(device, 1, [&] {
      module->launch({0, {blocks, 1, 1}, {GpuKernels::kThreads, 1, 1}, 0, arguments});
    });
  };
  const double rounds_a_second = best_rate(device, kPatience, [&] {
    double taken = run();
    for (; taken < kLeastMilliseconds && rounds < kMostRounds; taken = run()) rounds *= 2;
    return 1e3 * rounds / taken;
  });
  float operations = 0;
  device.read(&operations, out, sizeof operations);
  return rounds_a_second * operations * blocks * GpuKernels::kThreads;
}

}  // namespace

double measure_peak(Probe probe, Device& device, GpuKernels& kernels) {
  try {
    if (probe == Probe::memory) return measure_memory(device, kernels);
    const std::optional<CodeObject> code = compile_probe(probe, device.info().target);
    return code ? measure_arithmetic(device, *code) : 0;
  } catch (const OutOfMemory&) {
    return 0;
  }
}

std::optional<CodeObject> compile_probe(Probe probe, Target target) {
  const char* kernel = probe == Probe::vector_fp32   ? "saturate<VectorUnit<float>>"
                       : probe == Probe::vector_fp64 ? "saturate<VectorUnit<double>>"
                                                     : "saturate<MatrixUnit>";
  try {
    return compile({.source = "#line 1 \"kbench/peaks.h\"\n" + std::string(probe_source()),
                    .kernels = {{kernel, {"kbench", 1}}},
                    .target = std::move(target)})
        .code;
  } catch (const MissingFeature&) {
    return std::nullopt;
  }
}

std::string_view probe_source() { return timing_device_code("peaks.h"); }

double milliseconds_of_repeats(Device& device, int repeats, const std::function<void()>& work) {
  const std::unique_ptr<Event> start = device.make_timing_event();
  const std::unique_ptr<Event> stop = device.make_timing_event();
  work();  // Covers the host's time to queue the rest.
  start->record();
  for (int i = 0; i < repeats; ++i) work();
  stop->record();
  stop->wait();
  return stop->milliseconds_since(*start);
}

}  // namespace kbench
