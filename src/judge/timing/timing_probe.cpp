#include "kbench/judge/timing_probe.h"

#include "stopwatch.h"

namespace kbench {

struct TimingProbe::State {
  State(Device& device, const CodeObject& code)
      : gpu_kernels(device, code), conditions(device, gpu_kernels), watch(device, &conditions) {}

  // A stopwatch holds neither its first region, nor those after its holds have run out.
  void arm_watch() {
    watch.start_over();
    watch.time([] {});
    watch.read();
  }

  GpuKernels gpu_kernels;
  TimingConditions conditions;
  Stopwatch watch;
};

TimingProbe::TimingProbe(Device& device, const JudgeCode& code)
    : state_(std::make_unique<State>(device, code.code.value())) {
  state_->conditions.prepare();
  state_->arm_watch();
}

TimingProbe::~TimingProbe() = default;

void TimingProbe::flush_cache() { state_->conditions.flush_cache(); }

void TimingProbe::read_through(std::byte* data, std::size_t bytes) {
  const auto packs = static_cast<std::int64_t>(bytes / 16);
  state_->gpu_kernels.launch_over("flush_by_reading", 16 * packs,
                                  kernels::SpanArguments{data, packs});
}

TimingProbe::Reading TimingProbe::time(const std::function<void()>& work) {
  state_->watch.time(work);
  const Stopwatch::Reading reading = state_->watch.read();
  if (reading.disturbed) state_->arm_watch();
  return {reading.milliseconds, reading.disturbed};
}

}  // namespace kbench
