#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "command_line.h"
#include "kbench/process/interrupt.h"
#include "kbench/record/host_process.h"

namespace kbench {
namespace {

// A closed standard stream's number would go to the next file or socket that is opened.
void occupy_standard_streams() {
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; ++fd) {
    if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

int exit_code_of(Outcome outcome) {
  if (outcome == Outcome::success) return 0;
  return outcome == Outcome::kernel_failed ? 1 : 2;
}

}  // namespace
}  // namespace kbench

int main(int argc, char** argv) {
  using namespace kbench;
  occupy_standard_streams();
  std::signal(SIGCHLD, SIG_DFL);  // Were it inherited as ignored, no worker could be waited for.
  std::signal(SIGXFSZ, SIG_IGN);  // A write past a size limit then fails with a message.
  Outcome outcome = Outcome::not_judged;
  try {
    outcome = run_command_line(argc, argv);
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  PythonServer::stop();
  if (const int number = interrupt_signal(); number != 0) {
    // Dying of the signal is what stops a shell's loop too.
    std::fflush(nullptr);
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    print_error("cannot write to standard output");
    outcome = Outcome::not_judged;
  }
  _exit(exit_code_of(outcome));  // Unloading LibTorch takes long, and saves nothing.
}
