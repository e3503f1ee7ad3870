#include "host_memory_device.h"

#include <fmt/format.h>

#include <chrono>
#include <cstring>

#include "kbench/process/host_memory.h"
#include "threads/schedule.h"

namespace kbench::cpu {
namespace {

class CpuEvent final : public Event {
 public:
  void record() override { time_ = std::chrono::steady_clock::now(); }
  void wait() override {}
  [[nodiscard]] double milliseconds_since(const Event& start) const override {
    const auto elapsed = time_ - dynamic_cast<const CpuEvent&>(start).time_;
    return std::chrono::duration<double, std::milli>(elapsed).count();
  }

 private:
  std::chrono::steady_clock::time_point time_;
};

}  // namespace

std::size_t HostMemoryDevice::free_bytes() const { return host_memory().available; }

std::unique_ptr<Buffer> HostMemoryDevice::allocate(std::size_t bytes, const std::string& name) {
  return expose(arena_.allocate(bytes, name, /*guarded=*/true), name);
}

std::unique_ptr<Buffer> HostMemoryDevice::allocate_mapped(std::size_t bytes) {
  const std::string name = "mapped memory";
  return expose(arena_.allocate(bytes, name, /*guarded=*/false), name);
}

std::unique_ptr<Event> HostMemoryDevice::make_event() { return std::make_unique<CpuEvent>(); }

void HostMemoryDevice::fill(void* to, std::uint8_t value, std::size_t bytes) {
  std::memset(to, value, bytes);
}

void HostMemoryDevice::copy(void* to, const void* from, std::size_t bytes) {
  std::memmove(to, from, bytes);
}

void check_shape(const Launch& launch, const std::string& kernel) {
  const auto product = [](const std::array<std::uint32_t, 3>& size) {
    return static_cast<double>(size[0]) * size[1] * size[2];
  };
  const double threads = product(launch.block);
  if (threads == 0 || threads > kMaxBlockThreads || product(launch.grid) == 0) {
    throw KernelFault(Status::launch_error, "limit",
                      fmt::format("kernel {} needs at least one block, of 1 to {} threads", kernel,
                                  kMaxBlockThreads));
  }
}

}  // namespace kbench::cpu
