#include "oversized_case.h"

#include <fmt/format.h>

namespace kbench {

void settle_lack_of_memory(const Device& device, const Problem& problem, const Candidate* candidate,
                           CaseResult& result) {
  const Case& which = problem.which;
  if (which.kind != CaseKind::listed || result.reason != "out_of_memory") return;
  if (result.errors > 0) return;  // The kernel was wrong before the memory ran out.
  const std::size_t capacity = device.info().memory_bytes;
  const bool tensors_fit =
      total_bytes(which.inputs) + 2 * total_bytes(which.outputs) <= static_cast<double>(capacity);
  // What the reference needs beside the tensors is known only by trying, on a device with room.
  if (tensors_fit && device.free_bytes() < capacity / 2) return;

  result.message += fmt::format(". It does not fit this device's {}", format_bytes(capacity));
  if (!problem.settings.allow_skips) {
    result.message += "; --allow-skips skips such a case";
    return;
  }
  result.status = Status::skipped;
  // A kernel must not raise its mean by asking for too much where it is slow.
  if (!tensors_fit || candidate == nullptr || candidate->plan.scratch.empty()) {
    result.scored = false;
  }
  result.warnings.emplace_back("it does not fit the device's memory, and was skipped");
}

}  // namespace kbench
