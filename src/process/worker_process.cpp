#include "worker_process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>

#include "kbench/core/error.h"

namespace kbench {
namespace {

constexpr int kWorkerSocket = 3;
constexpr std::size_t kLastOutputBytes = 400;
constexpr std::chrono::milliseconds kUsageInterval{200};

void close_all_from(int first) {
  if (close_range(first, ~0U, 0) == 0) return;
  for (int fd = first; fd < 4096; ++fd) close(fd);
}

void become_worker(const std::function<void(WorkerLink&)>& main, int socket, int output,
                   ActivityPage& page) {
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  dup2(socket, kWorkerSocket);
  fcntl(kWorkerSocket, F_SETFD, FD_CLOEXEC);
  close_all_from(kWorkerSocket + 1);
  madvise(&page, sizeof(page), MADV_DONTFORK);  // Out of a candidate's reach.
  WorkerLink link(kWorkerSocket, page);
  main(link);
}

// Appends what can be read at once. False at the end of the stream.
template <class Read>
bool read_available(std::string& into, Read read_some) {
  std::array<char, 65536> chunk;
  const ssize_t count = read_some(chunk.data(), chunk.size());
  if (count > 0) into.append(chunk.data(), static_cast<std::size_t>(count));
  return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
}

}  // namespace

void WorkerProcess::Unmap::operator()(ActivityPage* page) const noexcept {
  munmap(page, sizeof(*page));
}

WorkerProcess::WorkerProcess(const std::function<void(WorkerLink&)>& main) {
  void* memory = mmap(nullptr, sizeof(ActivityPage), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw_system_error("start a worker");
  page_.reset(new (memory) ActivityPage);

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("start a worker");
  output_ = FileDescriptor(ends[0]);
  const FileDescriptor their_output(ends[1]);
  fcntl(output_.get(), F_SETFL, O_NONBLOCK);

  group_ = std::make_unique<ChildGroup>(
      [&](int socket) { become_worker(main, socket, their_output.get(), *page_); });
  madvise(memory, sizeof(ActivityPage), MADV_DONTFORK);
}

void WorkerProcess::add_to(std::vector<pollfd>& watched) const {
  watched.push_back({group_->socket(), POLLIN, 0});
  watched.push_back({output_.get(), POLLIN, 0});
}

std::optional<std::string> WorkerProcess::next_message() {
  while (true) {
    if (auto message = take_frame(arrived_)) return message;
    const std::size_t before = arrived_.size();
    closed_ = !read_available(arrived_, [this](char* data, std::size_t size) {
      return recv(group_->socket(), data, size, MSG_DONTWAIT);
    });
    if (arrived_.size() == before) return std::nullopt;
  }
}

std::string WorkerProcess::take_output() {
  std::string text;
  const auto read_some = [this](char* data, std::size_t size) {
    return read(output_.get(), data, size);
  };
  if (output_.is_open() && !read_available(text, read_some)) output_.reset();
  last_output_ += text;
  last_output_.erase(0, last_output_.size() - std::min(last_output_.size(), kLastOutputBytes));
  return text;
}

WorkerProcess::Spell WorkerProcess::spell() {
  const auto now = std::chrono::steady_clock::now();
  const Activity activity = page_->activity;
  if (const std::uint64_t changes = page_->changes;
      changes != changes_seen_ || activity != activity_seen_) {
    changes_seen_ = changes;
    activity_seen_ = activity;
    spell_start_ = usage_read_ = now;
    cpu_at_spell_start_.reset();
    usage_ = {};
  }
  if (activity != Activity::idle && now - usage_read_ >= kUsageInterval) {
    usage_read_ = now;
    usage_ = group_usage(group_->id());
    if (!cpu_at_spell_start_) cpu_at_spell_start_ = usage_.cpu_seconds;
    usage_.cpu_seconds -= *cpu_at_spell_start_;
  }
  return {activity, std::chrono::duration<double>(now - spell_start_).count(), usage_};
}

WorkerProcess::Ending WorkerProcess::stop() {
  if (group_->id() == 0) return {};
  const int status = group_->stop();
  take_output();

  Ending ending{WIFSIGNALED(status) ? WTERMSIG(status) : 0, page_->activity};
  ending.description =
      ending.signal != 0
          ? fmt::format("ended by signal {} ({})", ending.signal, strsignal(ending.signal))
          : fmt::format("exited with status {}", WEXITSTATUS(status));
  const std::string words = last_output_.substr(0, last_output_.find_last_not_of('\n') + 1);
  if (!words.empty() && ending.signal != SIGKILL) {
    ending.description += " after: " + words.substr(words.rfind('\n') + 1);
  }
  return ending;
}

}  // namespace kbench
