#include "sandbox.h"

#include <sys/socket.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>

#include "fault_handler.h"
#include "fault_message.h"
#include "host/threads/grid_runner.h"
#include "kbench/process/confinement.h"

namespace kbench::cpu {
namespace {

constexpr timeval kLongestSilence{.tv_sec = 1};

// Each side sends one byte: "launch" or "done". False at the end of the stream.
template <class Action>
bool receive_signal_byte(int channel, Action on_silence) {
  for (char byte = 0;; on_silence()) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(channel, &byte, 1));
    if (count >= 0 || errno != EAGAIN) return count == 1;
  }
}

void open_only(const OpenPages& pages, const Mapping& arena) {
  protect(arena.data(), arena.size(), PROT_NONE);
  for (std::size_t i = 0; i < pages.count; ++i) {
    protect(pages.ranges[i].start, pages.ranges[i].bytes, PROT_READ | PROT_WRITE);
  }
}

}  // namespace

Sandbox::Sandbox(const CodeObject& code, const SharedGlobals& globals, const Arena& arena,
                 int wave_size)
    : arena_(arena),
      mailbox_memory_(sizeof(Mailbox), PROT_READ | PROT_WRITE, MAP_SHARED),
      mailbox_(new (mailbox_memory_.data()) Mailbox) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    throw_system_error("open a channel to a kernel's process");
  }
  channel_ = FileDescriptor(ends[0]);
  FileDescriptor far_end(ends[1]);
  setsockopt(channel_.get(), SOL_SOCKET, SO_RCVTIMEO, &kLongestSilence, sizeof(kLongestSilence));
  const pid_t parent = getpid();
  child_ = fork();
  if (child_ < 0) throw_system_error("start a process for a kernel");
  if (child_ == 0) serve(code, globals, wave_size, parent, far_end.get());
  far_end.reset();
  try {
    await_and_stop("(none yet)");
  } catch (const KernelFault& fault) {
    throw MachineError(std::string("the CPU device failed to start: ") + fault.what());
  }
}

Sandbox::~Sandbox() {
  if (child_ < 0) return;
  kill(child_, SIGKILL);
  wait_for_child(0);
}

void Sandbox::serve(const CodeObject& code, const SharedGlobals& globals, int wave_size,
                    pid_t parent, int channel) {
  install_fault_handlers(mailbox_->fault);
  std::optional<GridRunner> runner;
  try {
    leave_parent(parent, channel, {&arena_.mapping(), &mailbox_memory_});
    runner.emplace(code, wave_size);
    globals.share(runner->library());
    forbid_system_calls(channel);
  } catch (const std::exception& error) {
    die({FaultReport::Kind::machine}, "%s", error.what());
  }
  std::uint64_t generation = 0;
  while (write(channel, "d", 1) == 1 && receive_signal_byte(channel, [] {})) {
    if (std::exchange(generation, mailbox_->pages.generation) != mailbox_->pages.generation) {
      open_only(mailbox_->pages, arena_.mapping());
    }
    runner->run(mailbox_->launch);
  }
  _exit(0);
}

void Sandbox::run(const std::string& kernel_name) {
  publish_open_pages();
  // If the child is gone, the wait says why.
  send(channel_.get(), "l", 1, MSG_NOSIGNAL | MSG_DONTWAIT);
  kill(child_, SIGCONT);
  await_and_stop(kernel_name);
}

void Sandbox::publish_open_pages() {
  if (std::exchange(published_generation_, arena_.generation()) == arena_.generation()) return;
  OpenPages& pages = mailbox_->pages;
  std::size_t count = 0;
  for (const auto& [start, allocation] : arena_.allocations()) {
    pages.ranges[count++] = {start, allocation.page_bytes};
  }
  pages.count = count;
  pages.generation = arena_.generation();
}

void Sandbox::await_and_stop(const std::string& kernel_name) {
  // Something outside kbench may stop the child while it works, or continue it afterwards.
  const bool done = receive_signal_byte(channel_.get(), [this] { kill(child_, SIGCONT); });
  int status = 0;
  do {
    if (done) kill(child_, SIGSTOP);
    status = wait_for_child(done ? WUNTRACED | WCONTINUED : 0);
  } while (WIFCONTINUED(status));
  if (WIFSTOPPED(status)) return;
  child_ = -1;
  throw_fault(mailbox_->fault, status, kernel_name, arena_);
}

int Sandbox::wait_for_child(int options) noexcept {
  int status = 0;
  while (waitpid(child_, &status, options) < 0 && errno == EINTR) {
  }
  return status;
}

}  // namespace kbench::cpu
