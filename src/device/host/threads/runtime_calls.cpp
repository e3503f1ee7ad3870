#include "runtime_calls.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdarg>
#include <cstdio>
#include <string_view>

#include "block_runner.h"
#include "host/kernel_output.h"

namespace kbench::cpu {
namespace {

int print_for_kernel(const char* format, va_list arguments) {
  static KernelOutput output;
  if (output.is_full()) return 0;
  std::array<char, KernelOutput::kMostBytesPerCall + 1> text;
  const int length = std::vsnprintf(text.data(), text.size(), format, arguments);
  if (length > 0) output.print({text.data(), std::min<std::size_t>(length, text.size() - 1)});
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
