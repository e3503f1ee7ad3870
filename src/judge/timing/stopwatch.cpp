#include "stopwatch.h"

namespace kbench {
namespace {

constexpr std::int64_t kHoldPatienceCycles = 60'000'000;  // About 30 ms.
// By then it is the work itself that waits for the stream, and holding only wastes time.
constexpr int kMostExpiredHolds = 2;

kernels::Gate* gate_of(const Bench& bench) {
  return reinterpret_cast<kernels::Gate*>(bench.gate->extent().data);
}

}  // namespace

Stopwatch::Stopwatch(Bench& bench)
    : bench_(bench), start_(bench.device.make_event()), stop_(bench.device.make_event()) {}

void Stopwatch::time(const std::function<void()>& work) {
  GpuKernels* gpu = bench_.instruments.gpu();
  // A first call loads code and allocates, which waits for the stream.
  const bool hold = !std::exchange(first_, false) && expired_in_a_row_ < kMostExpiredHolds;
  hold_ = gpu != nullptr && hold ? ++bench_.holds : 0;
  if (hold_ != 0) {
    gpu->launch("hold", 1, 1, kernels::HoldArguments{gate_of(bench_), hold_, kHoldPatienceCycles});
  }
  start_->record();
  work();
  stop_->record();
  if (hold_ != 0) gate_of(bench_)->released = hold_;
}

Stopwatch::Reading Stopwatch::read() {
  stop_->wait();
  const bool expired = hold_ != 0 && gate_of(bench_)->expired == hold_;
  if (hold_ != 0) expired_in_a_row_ = expired ? expired_in_a_row_ + 1 : 0;
  const bool on_host = bench_.instruments.gpu() == nullptr;
  return {stop_->milliseconds_since(*start_), on_host || (hold_ != 0 && !expired), expired};
}

}  // namespace kbench
