#include "fault_message.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>

namespace kbench::cpu {
namespace {

std::string printable_text(const FaultReport& report) {
  std::string text(report.text.data(), strnlen(report.text.data(), report.text.size()));
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return text;
}

std::string culprit(const FaultReport& report, const std::string& kernel) {
  const auto show = [](Index at) { return fmt::format("({}, {}, {})", at.x, at.y, at.z); };
  return fmt::format("kernel {}, block {}{}", kernel, show(report.block),
                     report.knows_thread != 0 ? ", thread " + show(report.thread) : "");
}

const char* access_word(const FaultReport& report) {
  if (report.access == FaultReport::Access::read) return "read";
  return report.access == FaultReport::Access::write ? "write" : "access";
}

KernelFault overrun(const FaultReport& report, const std::string& who, const std::string& what,
                    std::int64_t offset) {
  return {Status::wrong, "out_of_bounds",
          fmt::format("{}: {} {} of {}, at byte offset {}", who, access_word(report),
                      offset < 0 ? "before the start" : "past the end", what, offset)};
}

KernelFault address_fault(const FaultReport& report, const std::string& who, const Arena& arena) {
  const std::uintptr_t address = report.address;
  if (const Arena::Allocation* buffer = arena.nearest(address)) {
    return overrun(report, who, fmt::format("{} ({} bytes)", buffer->name, buffer->extent.bytes),
                   static_cast<std::int64_t>(address - address_of(buffer->extent.data)));
  }
  return {Status::crashed, "fault",
          fmt::format("{}: {} at the illegal address {:#x}{}", who, access_word(report), address,
                      address < kPageBytes ? ", through a null pointer" : "")};
}

[[noreturn]] void throw_unreported_end(int status, const std::string& kernel) {
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  // A kernel can send no signal, so these came from outside.
  for (const int external : {SIGKILL, SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGXCPU}) {
    if (signal != external) continue;
    throw ProcessKilled(fmt::format("the process that ran kernel {} was killed from outside ({}){}",
                                    kernel, strsignal(signal),
                                    signal == SIGKILL ? "; the machine may be out of memory" : ""));
  }
  throw KernelFault(Status::crashed, "fault",
                    fmt::format("kernel {} ended the process that ran it ({})", kernel,
                                signal != 0 ? strsignal(signal) : "it exited"));
}

}  // namespace

void throw_fault(const FaultReport& report, int status, const std::string& kernel,
                 const Arena& arena) {
  const std::string who = culprit(report, kernel);
  const std::string text = printable_text(report);
  switch (report.kind.load()) {
    case FaultReport::Kind::machine:
      throw MachineError("the CPU device failed: " + text);
    case FaultReport::Kind::crash:
      throw KernelFault(Status::crashed, "fault", who + ": " + text);
    case FaultReport::Kind::bad_address:
      throw address_fault(report, who, arena);
    case FaultReport::Kind::shared_overrun:
      throw overrun(report, who, text, static_cast<std::int64_t>(report.address));
    case FaultReport::Kind::local_overrun:
      throw KernelFault(Status::wrong, "out_of_bounds", who + ": " + text);
    case FaultReport::Kind::divergent_barrier:
      throw KernelFault(Status::wrong, "divergent_barrier", who + ": " + text);
    default:
      throw_unreported_end(status, kernel);
  }
}

}  // namespace kbench::cpu
