#include "waits.h"

#include <algorithm>
#include <span>

namespace kbench::emulator {
namespace waiting {

int slot_of(const Operand& operand) {
  return operand.index + (operand.is_vector() ? kScalarRegisters : 0);
}

bool is_register(const Operand& operand) { return operand.is_scalar() || operand.is_vector(); }

}  // namespace waiting

void Waits::reset(Chip chip) {
  chip_ = chip;
  expects_results_ = false;
  for (Queue& queue : queues_) queue.retired = queue.issued;
}

void Waits::count(Counter counter) {
  Queue& queue = of(counter);
  ++queue.issued;
  // A wave stalls rather than overflow a counter. Scalar loads return in any order.
  const u64 most = counter == Counter::lds && !is_rdna(chip_) ? 15 : 63;
  if (counter != Counter::scalar && queue.issued - queue.retired > most) ++queue.retired;
}

void Waits::issue(const Instruction& instruction, u64 lanes, bool went_to_lds) {
  Counter counter = instruction.counter;
  if (counter == Counter::flat || counter == Counter::flat_store) {
    const Counter memory = counter == Counter::flat ? Counter::load : Counter::store;
    count(went_to_lds ? memory : Counter::lds);
    counter = went_to_lds ? Counter::lds : memory;
  }
  count(counter);
  const Operand& result = instruction.operands[0];
  if (!instruction.has_late_result || !waiting::is_register(result)) return;
  Queue& queue = of(counter);
  queue.last_with_result = queue.issued;
  expects_results_ = true;
  std::fill_n(results_.begin() + waiting::slot_of(result), result.count,
              Result{queue.issued, result.is_scalar() ? ~u64{0} : lanes, &instruction, counter});
}

void Waits::wait(Counter counter, u64 still_outstanding) {
  Queue& queue = of(counter);
  if (counter == Counter::scalar && still_outstanding > 0) return;
  if (queue.issued - queue.retired > still_outstanding) {
    queue.retired = queue.issued - still_outstanding;
  }
  expects_results_ = std::ranges::any_of(
      queues_, [](const Queue& one) { return one.last_with_result > one.retired; });
}

const Instruction* Waits::unawaited(const Instruction& instruction, u64 lanes) const {
  // One load may follow another into a register, since they return in order.
  for (int i = instruction.has_late_result ? 1 : 0; i < instruction.operand_count; ++i) {
    const Operand& operand = instruction.operands[i];
    if (!waiting::is_register(operand)) continue;
    const u64 used = operand.is_scalar() ? ~u64{0} : lanes;
    for (const Result& result :
         std::span(results_).subspan(waiting::slot_of(operand), operand.count)) {
      if (result.number > of(result.counter).retired && (result.lanes & used) != 0)
        return result.load;
    }
  }
  return nullptr;
}

}  // namespace kbench::emulator
