#include "child.h"

#include <fmt/format.h>

#include "kbench/core/error.h"
#include "kbench/process/interrupt.h"
#include "kbench/process/wire.h"
#include "kbench/process/worker_process.h"

namespace kbench {

std::string ask_child(const std::function<std::string(WorkerLink&)>& work, double seconds) {
  constexpr int kPollMilliseconds = 50;
  WorkerProcess child([&work](WorkerLink& link) { link.send(work(link)); });
  while (interrupt_signal() == 0) {
    std::vector<pollfd> watched;
    child.add_to(watched);
    poll(watched.data(), watched.size(), kPollMilliseconds);
    child.take_output();
    if (const std::optional<std::string> answer = child.next_message()) return *answer;
    if (child.ended()) throw MachineError("its process " + child.stop().description);
    const WorkerProcess::Phase phase = child.phase();
    if (phase.activity != Activity::waiting_for_device && phase.seconds > seconds) {
      throw MachineError(fmt::format("it did not end within {} s", seconds));
    }
  }
  throw MachineError("interrupted");
}

Finding check_in_child(const std::function<Finding(WorkerLink&)>& check, double seconds) {
  using State = Finding::State;
  const auto answer = [&check](WorkerLink& link) {
    try {
      return pack(check(link));
    } catch (const OutOfMemory& error) {
      return pack(Finding{State::skipped, error.what()});
    } catch (const std::exception& error) {
      return pack(Finding{State::failed, error.what()});
    }
  };
  try {
    return unpack<Finding>(ask_child(answer, seconds));
  } catch (const MachineError& error) {
    return {interrupt_signal() != 0 ? State::skipped : State::failed, error.what()};
  }
}

}  // namespace kbench
