#include "kbench/process/interrupt.h"

#include <csignal>
#include <initializer_list>

namespace kbench {
namespace {

volatile std::sig_atomic_t caught_signal = 0;

}  // namespace

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (number == SIGHUP && action.sa_handler == SIG_IGN) continue;  // Under nohup.
    action = {};
    action.sa_handler = [](int caught) { caught_signal = caught; };
    action.sa_flags = SA_RESTART;
    sigaction(number, &action, nullptr);
  }
}

int interrupt_signal() { return caught_signal; }

}  // namespace kbench
