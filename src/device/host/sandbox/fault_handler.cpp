#include "fault_handler.h"

#include <ucontext.h>
#include <unistd.h>

#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <vector>

#include "host/threads/block_runner.h"

namespace kbench::cpu {
namespace {

FaultReport* fault_report = nullptr;

FaultReport::Access access_of([[maybe_unused]] const void* context) {
#ifdef __x86_64__
  // The page fault's error code. It is 0 where the system does not pass it on.
  const auto code = static_cast<const ucontext_t*>(context)->uc_mcontext.gregs[REG_ERR];
  if (code != 0) return (code & 2) != 0 ? FaultReport::Access::write : FaultReport::Access::read;
#endif
  return FaultReport::Access::unknown;
}

[[noreturn]] void die_of_access(const siginfo_t& info, const void* context) {
  if (info.si_code == SI_KERNEL) die({}, "access at an illegal or misaligned address");
  const Fault fault{FaultReport::Kind::bad_address, access_of(context), address_of(info.si_addr)};
  if (const BlockRunner* runner = BlockRunner::current()) {
    if (runner->stacks().holds(fault.address)) {
      die({}, "stack overflow, or an index far outside a local array");
    }
    runner->shared_memory().die_if_near(fault);
  }
  die(fault, "bad address");
}

void on_fault_signal(int signal, siginfo_t* info, void* context) {
  if (info->si_code <= 0) die({FaultReport::Kind::machine}, "it was sent signal %d", signal);
  if (signal == SIGBUS && info->si_code == BUS_ADRERR) {
    die({FaultReport::Kind::machine}, "out of memory");
  }
  if (signal == SIGSEGV || signal == SIGBUS) die_of_access(*info, context);
  if (signal == SIGSYS) die({}, "forbidden system call (number %d)", info->si_syscall);
  if (signal == SIGFPE) {
    die({}, "integer division by zero or overflow; a GPU would go on with an undefined value");
  }
  die({}, "trap or illegal instruction");
}

}  // namespace

void install_fault_handlers(FaultReport& report) {
  fault_report = &report;
  // The parent's handlers and mask mean nothing here.
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  // A printf that cannot be written is not the kernel's fault.
  for (const int number : {SIGPIPE, SIGXFSZ, SIGTTOU}) std::signal(number, SIG_IGN);

  struct sigaction action {};
  action.sa_sigaction = on_fault_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}) {
    sigaction(number, &action, nullptr);
  }
}

void install_signal_stack() {
  thread_local std::vector<char> memory(std::size_t{64} << 10);
  stack_t stack{};
  stack.ss_sp = memory.data();
  stack.ss_size = memory.size();
  sigaltstack(&stack, nullptr);
}

void die(const Fault& fault, const char* format, ...) {
  FaultReport& report = *fault_report;
  static std::atomic_flag taken;
  while (taken.test_and_set()) sleep(1);  // The first to fault ends the process.

  report.access = fault.access;
  report.address = fault.address;
  if (const BlockRunner* runner = BlockRunner::current()) {
    report.block = runner->state().block;
    report.thread = runner->state().thread;
    report.knows_thread = fault.knows_thread ? 1 : 0;
  }
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(report.text.data(), report.text.size(), format, arguments);
  va_end(arguments);
  report.kind = fault.kind;
  _exit(1);
}

void protect(void* start, std::size_t bytes, int protection) {
  if (mprotect(start, bytes, protection) != 0) {
    die({FaultReport::Kind::machine}, "out of memory, or of memory mappings");
  }
}

}  // namespace kbench::cpu
