#include "kbench/core/child_group.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>

#include "kbench/core/error.h"

namespace kbench {
namespace {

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

// False if there is none to wait for.
bool reap(pid_t which, int* status) {
  while (waitpid(which, status, 0) < 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

}  // namespace

ChildGroup::ChildGroup(const std::function<void(int socket)>& main) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_error("start a worker");
  }
  socket_ = FileDescriptor(ends[0]);
  const FileDescriptor childs_end(ends[1]);

  prctl(PR_SET_CHILD_SUBREAPER, 1);  // So that stop() can wait for the child's children too.
  std::fflush(nullptr);
  const pid_t owner = getpid();
  const pid_t child = fork();
  if (child < 0) throw_system_error("start a worker");
  if (child == 0) lead_group(main, owner, childs_end.get());
  id_ = child;
  setpgid(id_, id_);  // Here too, so that the group exists whichever runs first.
}

void ChildGroup::kill_all() const {
  if (id_ != 0) kill(-id_, SIGKILL);
}

int ChildGroup::stop() {
  if (id_ == 0) return 0;
  kill_all();
  int status = 0;
  reap(id_, &status);
  while (reap(-id_, nullptr)) {
  }
  id_ = 0;
  return status;
}

}  // namespace kbench
