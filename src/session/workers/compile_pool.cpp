#include "compile_pool.h"

#include <fmt/format.h>

#include <algorithm>

#include "deadlines.h"
#include "workers.h"

namespace kbench {
namespace {

// A macro or template that explodes must not take the machine with it.
constexpr std::size_t kMostCompilerBytes = std::size_t{4} << 30;

void blame_slow_compile(Ticket& ticket) {
  ticket.fail(
      Status::timeout, "compile_timeout",
      fmt::format("compiling took more than {} s (see --timeout)", ticket.timeout_seconds()));
}

void blame_compiler_death(Ticket& ticket, const WorkerProcess::Ending& ending) {
  if (ticket.may_retry()) return;
  if (ending.from_outside() || ending.activity != Activity::compiling) {
    ticket.fail(Status::machine_error, "worker_lost", "the compile worker " + ending.description);
  } else {
    ticket.fail(Status::compile_error, "compiler_crashed",
                "the compiler crashes on this kernel: it " + ending.description);
  }
}

}  // namespace

bool CompilePool::has_room() const {
  const auto busy = std::count_if(slots_.begin(), slots_.end(),
                                  [](const Slot& slot) { return slot.ticket != nullptr; });
  return static_cast<std::size_t>(busy) < most_;
}

void CompilePool::start(TicketPtr ticket) {
  auto idle =
      std::find_if(slots_.begin(), slots_.end(), [](const Slot& slot) { return !slot.ticket; });
  if (idle == slots_.end()) idle = slots_.emplace(idle);
  idle->ticket = std::move(ticket);
  try {
    if (!idle->worker) idle->worker = std::make_unique<WorkerProcess>(compile_worker);
    idle->worker->send(pack(idle->ticket->compile_order()));
  } catch (const MachineError& error) {
    idle->ticket->fail(Status::machine_error, "worker_lost", error.what());
  }
}

void CompilePool::add_to(std::vector<pollfd>& watched) const {
  for (const Slot& slot : slots_) {
    if (slot.worker && slot.ticket) slot.worker->add_to(watched);
  }
}

bool CompilePool::attend(Slot& slot) {
  if (!slot.worker) return true;
  WorkerProcess& worker = *slot.worker;
  Ticket& ticket = *slot.ticket;
  worker.take_output();
  if (const std::optional<std::string> message = worker.next_message()) {
    auto reply = unpack<CompileReply>(*message);
    compiler_ = reply.compiler;
    // The verdict must not depend on whether the supervisor happened to look in time.
    if (reply.cpu_seconds > ticket.timeout_seconds()) {
      blame_slow_compile(ticket);
    } else {
      ticket.compiled(std::move(reply));
    }
    return true;
  }
  const WorkerProcess::Spell spell = worker.spell();
  const bool compiling = spell.activity == Activity::compiling;
  if (worker.ended()) {
    blame_compiler_death(ticket, worker.stop());
  } else if (compiling && used_up(spell, ticket.timeout_seconds())) {
    blame_slow_compile(ticket);
  } else if (compiling && spell.usage.resident_bytes > kMostCompilerBytes) {
    ticket.fail(Status::compile_error, "compiler_memory",
                "compiling took more than " + format_bytes(kMostCompilerBytes) + " of memory");
  } else {
    return false;
  }
  slot.worker.reset();
  return true;
}

std::vector<TicketPtr> CompilePool::collect() {
  std::vector<TicketPtr> left;
  for (Slot& slot : slots_) {
    if (slot.ticket && attend(slot)) left.push_back(std::move(slot.ticket));
  }
  return left;
}

std::vector<TicketPtr> CompilePool::abandon() {
  std::vector<TicketPtr> left;
  for (Slot& slot : slots_) {
    if (!slot.ticket) continue;
    slot.worker.reset();
    left.push_back(std::move(slot.ticket));
  }
  return left;
}

void CompilePool::kill_all() const {
  for (const Slot& slot : slots_) {
    if (slot.worker) slot.worker->kill_group();
  }
}

}  // namespace kbench
