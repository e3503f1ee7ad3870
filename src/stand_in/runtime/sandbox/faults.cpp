#include <execinfo.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "sandbox.h"

namespace kbench::stand_in {
namespace {

KbenchFaultPlace* place_outside_libraries = nullptr;
int null_device = -1;

// The registers of the code that a signal stopped.
struct Stopped {
  mcontext_t& machine;
#ifdef __aarch64__
  [[nodiscard]] auto instruction() const { return machine.pc; }
  [[nodiscard]] auto second_argument() const { return machine.regs[1]; }
  void give(int result) const { machine.regs[0] = result; }
#else
  [[nodiscard]] auto instruction() const { return machine.gregs[REG_RIP]; }
  [[nodiscard]] auto second_argument() const { return machine.gregs[REG_RSI]; }
  void give(int result) const { machine.gregs[REG_RAX] = result; }
#endif
};

// Modules silence a build that way, and a filter cannot read a path.
bool opens_null_device(const siginfo_t& signal, const Stopped& stopped) {
  return signal.si_signo == SIGSYS && signal.si_syscall == SYS_openat &&
         std::strcmp(reinterpret_cast<const char*>(stopped.second_argument()), "/dev/null") == 0;
}

// The heap may be what is broken.
template <class... Numbers>
void send_formatted(const char* format, Numbers... numbers) {
  std::array<char, 96> text{};
  std::snprintf(text.data(), text.size(), format, numbers...);
  send_bytes(text.data());
}

// False if no caller is in a host half.
bool send_callers(const Stopped& stopped) {
  std::array<void*, 64> callers{};
  const int count = backtrace(callers.data(), callers.size());
  bool found = false;
  for (int i = 0; i < count; ++i) {
    const std::optional<LibraryOffset> place = find_in_libraries(callers[i]);
    if (!place) continue;
    // Each is read as a return address, which is just past its instruction.
    const int past = callers[i] == reinterpret_cast<void*>(stopped.instruction()) ? 1 : 0;
    send_formatted("%s[%d,%lu]", found ? "," : R"(,"at":[)", place->library, place->offset + past);
    found = true;
  }
  if (found) send_bytes("]");
  return found;
}

void on_fault(int number, siginfo_t* signal, void* context) {
  const Stopped stopped{static_cast<ucontext_t*>(context)->uc_mcontext};
  if (opens_null_device(*signal, stopped)) return stopped.give(dup(null_device));

  send_formatted(R"({"request":"faulted","signal":%d)", number);
  if (number == SIGSYS) send_formatted(R"(,"call":%d)", signal->si_syscall);
  if (!send_callers(stopped) && place_outside_libraries != nullptr) {
    static std::array<char, 8192> place{};
    place_outside_libraries(place.data(), place.size());
    if (place[0] != '\0') send_bytes(",");
    send_bytes(place.data());
  }
  send_bytes("}\n");
  _exit(1);
}

}  // namespace

void report_faults(KbenchFaultPlace* place) {
  place_outside_libraries = place;
  null_device = open("/dev/null", O_RDWR);
  void* caller = nullptr;
  backtrace(&caller, 1);  // Its first use loads a library.

  static std::array<char, 256 << 10> own_stack;  // The fault may be the end of the usual one.
  const stack_t stack{own_stack.data(), 0, own_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigfillset(&action.sa_mask);  // So a fault in the handler ends the process.
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGSYS}) {
    sigaction(number, &action, nullptr);
  }
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

}  // namespace kbench::stand_in
