#include "kbench/process/program.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <boost/algorithm/string.hpp>
#include <boost/version.hpp>
#include <cstring>
#include <utility>

#if BOOST_VERSION >= 108600  // Which gave these headers a folder of their own.
#include <boost/process/v1.hpp>
#include <boost/process/v1/extend.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process.hpp>
#include <boost/process/extend.hpp>
namespace bp = boost::process;
#endif

#include "kbench/core/disk_room.h"
#include "kbench/core/error.h"

namespace kbench {
namespace {

FileDescriptor memory_file(std::string_view content = {}) {
  require_file_size(content.size());
  FileDescriptor file(memfd_create("kbench-tool", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!file.is_open() ||
      pwrite(file.get(), content.data(), content.size(), 0) != std::ssize(content)) {
    throw_system_error("hold a program's files in memory");
  }
  return file;
}

std::string content_of(const FileDescriptor& file) {
  std::string content(lseek(file.get(), 0, SEEK_END), '\0');
  if (pread(file.get(), content.data(), content.size(), 0) != std::ssize(content)) {
    throw_system_error("read a program's output");
  }
  return content;
}

}  // namespace

FileDescriptor sealed_file(std::string_view content) {
  FileDescriptor file = memory_file(content);
  fcntl(file.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK);
  return file;
}

Environment own_environment() {
  Environment environment;
  for (const auto& entry : boost::this_process::environment()) {
    environment[entry.get_name()] = entry.to_string();
  }
  return environment;
}

// Boost's own search needs a compiled library, and kbench uses only its headers.
std::string find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) return access(name.c_str(), X_OK) == 0 ? name : "";
  const char* path = std::getenv("PATH");
  std::vector<std::string> folders;
  boost::split(folders, std::string(path != nullptr ? path : "/usr/bin:/bin"),
               boost::is_any_of(":"));
  for (const std::string& folder : folders) {
    std::string file = fmt::format("{}/{}", folder, name);
    if (!folder.empty() && access(file.c_str(), X_OK) == 0) return file;
  }
  return {};
}

struct RunningProgram::Child : bp::child {
  explicit Child(bp::child started) : bp::child(std::move(started)) {}
};

RunningProgram::RunningProgram(const std::vector<std::string>& command, std::array<int, 3> streams,
                               const Environment& environment, ProcessGroup group) {
  bp::environment variables;
  for (const auto& [name, value] : environment) variables[name] = value;
  const auto in_child = [&](auto&) {
    for (int i = 0; i < 3; ++i) dup2(streams[i], i);
    if (group == ProcessGroup::own) setpgid(0, 0);
  };
  const std::string file = find_program(command[0]);
  errno = ENOENT;
  if (file.empty()) throw_system_error("run " + command[0]);
  // A whole fork would copy the page tables of a process that holds LibTorch.
  std::error_code error;
  child_ = std::make_unique<Child>(
      bp::child(bp::exe = file, bp::args = std::vector(command.begin() + 1, command.end()),
                variables, bp::extend::on_exec_setup = in_child, bp::posix::use_vfork, error));
  errno = error.value();
  if (error) throw_system_error("run " + command[0]);
}

RunningProgram::~RunningProgram() = default;

pid_t RunningProgram::id() const { return child_->id(); }

bool RunningProgram::has_ended() { return !child_->running(); }

void RunningProgram::signal(int number) { kill(child_->id(), number); }

int RunningProgram::wait() {
  child_->wait();
  return child_->native_exit_code();
}

CapturedRun run_captured(const std::vector<std::string>& command, std::string_view input,
                         const Environment& environment, ProcessGroup group) {
  const FileDescriptor in = memory_file(input), out = memory_file(), log = memory_file();
  const int status =
      RunningProgram(command, {in.get(), out.get(), log.get()}, environment, group).wait();
  if (WIFSIGNALED(status)) {
    throw ProcessKilled(fmt::format("{} was killed ({})", command[0], strsignal(WTERMSIG(status))));
  }
  CapturedRun run{WEXITSTATUS(status), content_of(out), content_of(log)};
  // One that ends right at the limit was cut short.
  require_file_size(std::max(run.output.size(), run.log.size()) + 1);
  return run;
}

}  // namespace kbench
