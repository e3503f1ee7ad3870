// The rate of the judge's own kernels on the first GPU, beside a device-to-device copy's.
// A rate counts the bytes read and the bytes written, on tensors of 2 GiB.
#include <fmt/format.h>

#include "check/tensor_ops.h"
#include "kbench/core/statistics.h"
#include "kbench/device/gpu_device.h"

namespace kbench {
namespace {

constexpr std::int64_t kBytes = std::int64_t{2} << 30;
constexpr int kRepeats = 15;

class Benchmark {
 public:
  explicit Benchmark(const DeviceInfo& info)
      : device_(open_gpu_device(info)),
        ops_(*device_, JudgeCode::compile_for(info)),
        first_(device_->allocate(kBytes, "a tensor")),
        second_(device_->allocate(2 * kBytes, "a tensor")) {}

  void run() {
    fmt::print("{}\n{:36}{:>8}{:>8}{:>9}\n", device_->info().name, "", "ms", "GB/s", "of copy");
    draw(*first_, DType::fp32, 0);
    report("copy", 2 * kBytes, [&] { device_->copy(data(*second_), data(*first_), kBytes); });
    report("fill with junk", kBytes, [&] { ops_.fill_junk(guarded(*first_, kBytes), 1); });
    for (const DType type : {DType::fp32, DType::bf16, DType::fp16}) {
      report(fmt::format("draw {}", to_string(type)), kBytes, [&] { draw(*first_, type, 0); });
    }
    report("checksum", kBytes, [&] { ops_.inspect(guarded(*first_, kBytes), 1); });
    draw(*first_, DType::fp32, 0);
    report("rms", kBytes, [&] { ops_.measure(view(*first_, DType::fp32, kBytes / 4)); });
    for (const DType type : {DType::fp32, DType::bf16, DType::fp16}) compare(type);
  }

 private:
  static std::byte* data(const Buffer& buffer) { return buffer.extent().data; }
  static Guarded guarded(const Buffer& buffer, std::int64_t bytes) {
    return {reinterpret_cast<unsigned char*>(data(buffer)), bytes, 0, 0, 0};
  }
  static TensorView view(const Buffer& buffer, DType type, std::int64_t count) {
    return {data(buffer), type, {count}};
  }

  void draw(const Buffer& buffer, DType type, double mean, std::int64_t bytes = kBytes) {
    ops_.draw(guarded(buffer, bytes), {.dtype = type}, {Init::Kind::normal, mean, 1}, 1);
  }

  // As the judge does it: against an answer in fp32.
  void compare(DType type) {
    const std::int64_t count = kBytes / static_cast<std::int64_t>(size_of(type));
    draw(*second_, DType::fp32, 0, 4 * count);
    for (const bool right : {true, false}) {
      draw(*first_, type, right ? 0 : 100);
      const Comparison* found = nullptr;
      report(fmt::format("compare {}, all {}", to_string(type), right ? "right" : "wrong"),
             kBytes + 4 * count, [&] {
               found = ops_.compare(view(*first_, type, count), view(*second_, DType::fp32, count),
                                    0.01, 0.01, 0);
             });
      if (found->errors != (right ? 0 : count)) throw MachineError("the comparison miscounted");
    }
  }

  void report(const std::string& name, std::int64_t bytes, const std::function<void()>& work) {
    const std::unique_ptr<Event> start = device_->make_timing_event();
    const std::unique_ptr<Event> stop = device_->make_timing_event();
    std::vector<double> times;
    for (int i = 0; i < kRepeats; ++i) {
      work();  // Keeps the device busy while the timed call is queued.
      start->record();
      work();
      stop->record();
      stop->wait();
      times.push_back(stop->milliseconds_since(*start));
    }
    const double rate = static_cast<double>(bytes) / median(times) / 1e6;
    if (copy_rate_ == 0) copy_rate_ = rate;
    fmt::print("{:36}{:8.3f}{:8.0f}{:8.0f}%\n", name, median(times), rate, 100 * rate / copy_rate_);
  }

  std::unique_ptr<Device> device_;
  TensorOps ops_;
  std::unique_ptr<Buffer> first_;
  std::unique_ptr<Buffer> second_;
  double copy_rate_ = 0;
};

}  // namespace
}  // namespace kbench

int main() try {
  for (const auto vendor : {kbench::Platform::amd, kbench::Platform::nvidia}) {
    const kbench::GpuSurvey survey = kbench::survey_gpus(vendor);
    if (survey.devices.empty()) continue;
    const kbench::GpuLock lock(survey.devices.front());
    kbench::Benchmark(survey.devices.front()).run();
    return 0;
  }
  std::fputs("this benchmark needs a GPU\n", stderr);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
