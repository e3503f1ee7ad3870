#include "kbench/process/child_group.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>
#include <cstdio>

#include "kbench/core/error.h"
#include "kbench/process/interrupt.h"

namespace kbench {
namespace {

// Whatever suspends a whole job, one process after another, reaches this one within that many.
constexpr int kLooksBeforeContinuing = 5;

// A compiler that the child started must not outlive an owner that was killed outright.
void die_with(pid_t owner) {
  for (const int number : {SIGINT, SIGTERM, SIGPIPE}) std::signal(number, SIG_DFL);
  std::signal(SIGHUP, [](int) { kill(0, SIGKILL); });
  prctl(PR_SET_PDEATHSIG, SIGHUP);
  if (getppid() != owner) _exit(1);
}

[[noreturn]] void lead_group(const std::function<void(int)>& main, pid_t owner, int socket) {
  setpgid(0, 0);  // Ctrl-C then reaches the owner alone.
  die_with(owner);
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  try {
    main(socket);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    _exit(1);
  }
  _exit(0);
}

}  // namespace

void close_all_from(int first) {
  if (close_range(first, ~0U, 0) == 0) return;
  for (int fd = first; fd < 4096; ++fd) close(fd);
}

ChildGroup::ChildGroup(const std::function<void(int socket)>& main, OwnStops own_stops)
    : own_stops_(own_stops) {
  auto [own_end, childs_end] = make_socket_pair();
  channel_ = Channel(std::move(own_end));

  prctl(PR_SET_CHILD_SUBREAPER, 1);  // So that stop() can wait for the child's children too.
  std::fflush(nullptr);
  const pid_t owner = getpid();
  const pid_t child = fork();
  if (child < 0) throw_system_error("start a worker");
  if (child == 0) lead_group(main, owner, childs_end.get());
  id_ = child;
  setpgid(id_, id_);  // Here too, so that the group exists whichever runs first.
}

ProcessUsage ChildGroup::look() {
  looked_ = std::chrono::steady_clock::now();
  if (id_ == 0) return {};
  ProcessUsage usage = group_usage(id_);
  if (own_stops_ == OwnStops::of_children) {
    std::erase_if(usage.stopped, [this](pid_t process) { return process != id_; });
  }
  looks_while_stopped_ = usage.stopped.empty() ? 0 : looks_while_stopped_ + 1;
  if (looks_while_stopped_ > kLooksBeforeContinuing) {
    for (const pid_t process : usage.stopped) kill(process, SIGCONT);
  }
  return usage;
}

void ChildGroup::attend() {
  if (std::chrono::steady_clock::now() - looked_ >= kLookInterval) look();
}

void ChildGroup::send(std::string_view bytes) {
  while (!bytes.empty() && interrupt_signal() == 0) {
    const ssize_t sent =
        ::send(channel_.descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(sent));
      continue;
    }
    if (errno != EAGAIN && errno != EINTR) return;
    pollfd watched{channel_.descriptor(), POLLOUT, 0};
    poll(&watched, 1, Channel::kWaitMilliseconds);
    attend();
  }
}

std::optional<std::string> ChildGroup::await_line() {
  while (channel_.is_open() && interrupt_signal() == 0 &&
         channel_.arrived().find('\n') == std::string::npos) {
    channel_.receive(Channel::kWaitMilliseconds);
    attend();
  }
  return channel_.await_line();
}

void ChildGroup::kill_all() const {
  if (id_ != 0) kill(-id_, SIGKILL);
}

int ChildGroup::stop() {
  if (id_ == 0) return 0;
  kill_all();
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(id_, &status, 0));
  while (TEMP_FAILURE_RETRY(waitpid(-id_, nullptr, 0)) > 0) {
  }
  id_ = 0;
  return status;
}

}  // namespace kbench
