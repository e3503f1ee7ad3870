#include "runtime_calls.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdarg>
#include <cstdio>
#include <string_view>

#include "block_runner.h"

namespace kbench::cpu {
namespace {

// A run shows far less than this. Stopping here saves the time that the rest would take.
constexpr std::size_t kMaxPrintedBytes = std::size_t{1} << 20;

void write_to_stderr(std::string_view text) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, text.data(), text.size());
}

int print_for_kernel(const char* format, va_list arguments) {
  static std::atomic<std::size_t> printed = 0;
  if (printed >= kMaxPrintedBytes) return 0;
  std::array<char, 4096> text;
  const int length = std::vsnprintf(text.data(), text.size(), format, arguments);
  if (length <= 0) return length;
  const std::size_t bytes = std::min<std::size_t>(length, text.size() - 1);
  const std::size_t before = printed.fetch_add(bytes);
  if (before >= kMaxPrintedBytes) return 0;
  write_to_stderr({text.data(), bytes});
  if (before + bytes >= kMaxPrintedBytes) {
    write_to_stderr("\nkbench: the kernel has printed 1 MiB; the rest is dropped\n");
  }
  return length;
}

void trap_kernel(const char* failed_assertion, kbench_cpu::Site site) {
  if (failed_assertion == nullptr) die({}, "trap at %s:%d", site.file, site.line);
  die({}, "assertion `%s` failed at %s:%d", failed_assertion, site.file, site.line);
}

// Elsewhere a guard page will tell more.
void report_local_overrun(const void* address, kbench_cpu::Site site) {
  if (!BlockRunner::current()->stacks().holds(address_of(address))) return;
  die({FaultReport::Kind::local_overrun}, "access outside a local variable at %s:%d", site.file,
      site.line);
}

void exchange_in_wave(void* slot, kbench_cpu::Combine combine, LaneMask mask, int line) {
  BlockRunner::current()->exchange(slot, {combine, mask, line, __builtin_return_address(0)});
}

void keep_in_step(const void* code) {
  const kbench_cpu::Combine nothing = [](void* const*, LaneMask) {};
  BlockRunner::current()->exchange(nullptr, {nothing, 0, static_cast<int>(address_of(code)), code});
}

}  // namespace

const kbench_cpu::Runtime& runtime_calls() {
  static constexpr kbench_cpu::Runtime kCalls{
      .barrier = [](bool vote,
                    kbench_cpu::Site site) { return BlockRunner::current()->barrier(vote, site); },
      .exchange = exchange_in_wave,
      .keep_step = keep_in_step,
      .yield = [] { BlockRunner::current()->yield(); },
      .print = print_for_kernel,
      .trap = trap_kernel,
      .nanoseconds = []() -> long long {
        return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch())
            .count();
      },
      .overrun = report_local_overrun};
  return kCalls;
}

}  // namespace kbench::cpu
