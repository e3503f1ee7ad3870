#include <thread>

#include "checks.h"

namespace kbench {
namespace {

// One side's words in `exchange`, on a cache line of their own.
struct alignas(128) ExchangeSide {
  volatile unsigned greeting = 0;
  volatile unsigned count = 0;
  volatile unsigned heard = 0;
};

// More changes than a kernel's start and end could show by themselves.
constexpr unsigned kEnoughChanges = 8;

// A launch may last as long as its kernel, so the host's part has a thread of its own.
unsigned changes_heard_during(const std::function<void()>& work, ExchangeSide& host,
                              const ExchangeSide& kernel) {
  unsigned heard = 0;
  {
    const std::jthread listener([&](const std::stop_token& stop) {
      for (unsigned last = 0; !stop.stop_requested();) {
        host.count = host.count + 1;
        const unsigned now = kernel.count;
        if (std::exchange(last, now) != now && ++heard >= kEnoughChanges) host.heard = 1;
        std::this_thread::sleep_for(std::chrono::microseconds(100));
      }
    });
    work();
  }
  return heard;
}

}  // namespace

Finding check_mapped_memory(Device& device) {
  using State = Finding::State;
  constexpr unsigned kGreeting = 0x6b62656e;
  const std::unique_ptr<Module> module = device.load(compile_probes(device.info().target));
  const std::unique_ptr<Buffer> memory = device.allocate_mapped(2 * sizeof(ExchangeSide));
  auto* host = new (memory->extent().data) ExchangeSide{.greeting = kGreeting};
  auto* kernel = new (host + 1) ExchangeSide{.greeting = ~kGreeting};

  unsigned enough = kEnoughChanges;
  std::array<void*, 3> arguments{&host, &kernel, &enough};
  const auto exchange = [&] {
    module->launch({.kernel = exchange_probe, .arguments = arguments});
    device.synchronize();
  };
  const unsigned host_heard = changes_heard_during(exchange, *host, *kernel);
  const unsigned kernel_heard = kernel->heard;

  Finding finding{
      .message = "the host and a running kernel see each other's writes",
      .figures = {{"changes_seen_by_host", host_heard}, {"changes_seen_by_kernel", kernel_heard}}};
  if (kernel->greeting != kGreeting) {
    finding.state = State::failed;
    finding.message = kernel->greeting == ~kGreeting
                          ? "the host does not see what a finished kernel wrote"
                          : "a kernel does not see what the host wrote before its launch";
  } else if (kernel_heard < kEnoughChanges) {
    finding.state = State::warning;
    finding.message = "a running kernel did not see the host's writes";
  } else if (host_heard < kEnoughChanges) {
    finding.state = State::warning;
    finding.message = "the host did not see a running kernel's writes";
  }
  return finding;
}

}  // namespace kbench
