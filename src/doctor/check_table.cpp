#include "check_table.h"

#include "checks/checks.h"
#include "child.h"
#include "kbench/device/gpu_device.h"
#include "kbench/process/interrupt.h"
#include "kbench/reference/reference.h"

namespace kbench {
namespace {

// Opens the device as a device worker does.
Finding on_device(const DeviceInfo& info, Finding (*check)(Device&, const JudgeCode&)) {
  return check_in_child([&](WorkerLink& link) {
    std::optional<GpuLock> lock;
    if (info.traits.times_mean_something) {
      survey_gpus(info.target.platform);  // Starts the driver.
      link.begin(Activity::waiting_for_device);
      lock.emplace(info);
      link.begin(Activity::judging);
    }
    const std::unique_ptr<Device> device = open_device(info);
    warm_up_torch();
    use_torch_device(info.traits.uses_host_memory ? std::nullopt : std::optional(info.index));
    return check(*device, JudgeCode::compile_for(info));
  });
}

Finding run_runtime(const ChosenDevice& device) { return on_device(device.info, check_runtime); }

Finding run_mapped_memory(const ChosenDevice& device) {
  return on_device(device.info,
                   [](Device& opened, const JudgeCode&) { return check_mapped_memory(opened); });
}

Finding run_fences(const ChosenDevice& device) {
  if (device.info.traits.judges_on_host()) {
    return {Finding::State::skipped, "on this device the host writes the judge's records itself"};
  }
  return on_device(device.info, [](Device& opened, const JudgeCode& code) {
    return check_fences(opened, code);
  });
}

Finding run_hold(const ChosenDevice& device) {
  if (device.info.traits.times_mean_something) return on_device(device.info, check_hold);
  return {Finding::State::skipped, "this device's times mean nothing, so it is never held"};
}

Finding run_flush(const ChosenDevice& device) {
  if (device.info.traits.times_mean_something) return on_device(device.info, check_flush);
  return {Finding::State::skipped, "this device's times mean nothing, so it is never flushed"};
}

// A session's workers are children with time limits already.
Finding run_faults(const ChosenDevice& device) {
  DeviceRequest request = device.again;
  request.which.gpu_index = device.info.index;
  try {
    Session session(request);
    return check_faults(session);
  } catch (const MachineError& error) {
    return {interrupt_signal() != 0 ? Finding::State::skipped : Finding::State::failed,
            error.what()};
  }
}

// Faults come last, since a driver may take them badly.
constexpr std::array kChecks{
    Check{"runtime", run_runtime,
          "References may run out of order or on the wrong memory. Trust no verdict or time.",
          "Verdicts stand, since the work was in order."},
    Check{"mapped_memory", run_mapped_memory,
          "The judge reads what it finds through this memory. Trust no verdict.",
          "Verdicts stand. Holds may run out, and short times then include the host's."},
    Check{"fences", run_fences,
          "A changed input or a stray write may be missed, or blamed on a right kernel."},
    Check{"hold", run_hold,
          "Times may include the host's and not count in unheld_samples. If it hung, a side that "
          "synchronises will too.",
          "Verdicts stand. Short times may include the host's, which skews their speedups."},
    Check{"flush", run_flush, "Every sample flushes the cache, so cases may fail in the same way.",
          "Verdicts stand. Cases that fit in the cache may be timed warm, and so too fast."},
    Check{"faults", run_faults,
          "A kernel that faults may get the wrong verdict, or spoil those that follow it.",
          "A kernel that faults still fails, but may cost a whole --timeout."}};

}  // namespace

std::span<const Check> all_checks() { return kChecks; }

}  // namespace kbench
