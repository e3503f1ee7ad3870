#include <sys/resource.h>

#include "kbench/kernel/kernel_file.h"
#include "messages.h"
#include "process_usage.h"
#include "workers.h"

namespace kbench {
namespace {

CompileReply compile_order(const CompileOrder& order) {
  CompileReply reply;
  try {
    FileSource files(order.sent_files);
    const KernelFile file =
        parse_kernel_file(order.bytes, order.path, order.include_folders, files);
    reply.program = build_program(file, order.cases, order.target, order.defines);
  } catch (const InputError& error) {
    reply.program.diagnostics.push_back({error.where(), "error", error.cause()});
  } catch (const MachineError& error) {
    reply.machine_error = error.what();
    reply.was_killed = dynamic_cast<const ProcessKilled*>(&error) != nullptr;
  } catch (const std::bad_alloc&) {
    reply.machine_error = "the host ran out of memory while compiling";
  }
  return reply;
}

}  // namespace

void compile_worker(WorkerLink& link) {
  setpriority(PRIO_PROCESS, 0,
              getpriority(PRIO_PROCESS, 0) + 1);  // Feeding the device comes first.
  std::optional<std::string> compiler;
  while (const std::optional<std::string> message = link.receive()) {
    const auto order = unpack<CompileOrder>(*message);
    if (!compiler) compiler = describe_compiler(order.target.platform).version;
    link.begin(Activity::compiling);
    const double before = own_cpu_seconds();
    CompileReply reply = compile_order(order);
    reply.cpu_seconds = own_cpu_seconds() - before;
    link.begin(Activity::idle);
    reply.compiler = *compiler;
    link.send(pack(reply));
  }
}

}  // namespace kbench
