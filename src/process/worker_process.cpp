#include "kbench/process/worker_process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

#include "kbench/core/error.h"

namespace kbench {
namespace {

constexpr int kWorkerSocket = 3;
constexpr std::size_t kLastOutputBytes = 400;
// A supervisor that was away for longer was stopped, and its workers may have been too.
constexpr double kMostSecondsBetweenCalls = 0.25;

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

}  // namespace

WorkerProcess::WorkerProcess(const std::function<void(WorkerLink&)>& main, OwnStops own_stops)
    : page_memory_(sizeof(ActivityPage), PROT_READ | PROT_WRITE, MAP_SHARED),
      page_(new (page_memory_.data()) ActivityPage) {
  std::pair<FileDescriptor, FileDescriptor> output = make_pipe();
  output_ = Channel(std::move(output.first));
  group_ = std::make_unique<ChildGroup>(
      [&](int socket) { become_worker(main, socket, output.second.get(), *page_); }, own_stops);
  madvise(page_, sizeof(ActivityPage), MADV_DONTFORK);
}

void WorkerProcess::add_to(std::vector<pollfd>& watched) const {
  watched.push_back({group_->channel().descriptor(), POLLIN, 0});
  watched.push_back({output_.descriptor(), POLLIN, 0});
}

std::optional<std::string> WorkerProcess::next_message() {
  Channel& channel = group_->channel();
  std::optional<std::string> message = channel.take_frame();
  while (!message && channel.receive(0)) message = channel.take_frame();
  return message;
}

std::string WorkerProcess::take_output() {
  output_.receive(0);
  std::string text = output_.take_all();
  last_output_ += text;
  last_output_.erase(0, last_output_.size() - std::min(last_output_.size(), kLastOutputBytes));
  return text;
}

WorkerProcess::Phase WorkerProcess::phase() {
  const auto now = std::chrono::steady_clock::now();
  const std::chrono::duration<double> passed = now - std::exchange(last_call_, now);
  if (usage_.stopped.empty()) phase_seconds_ += std::min(passed.count(), kMostSecondsBetweenCalls);
  // Read first, so that the end of a long warm-up is never seen without the change that ends it.
  const bool warming_up = page_->warming_up;
  const Activity activity = page_->activity;
  if (const std::uint64_t changes = page_->changes;
      changes != changes_seen_ || activity != activity_seen_) {
    changes_seen_ = changes;
    activity_seen_ = activity;
    usage_read_ = now;
    phase_seconds_ = 0;
    cpu_at_phase_start_.reset();
    usage_ = {};
  }
  if (now - usage_read_ >= ChildGroup::kLookInterval) {
    usage_read_ = now;
    usage_ = group_->look();
    if (!cpu_at_phase_start_) cpu_at_phase_start_ = usage_.cpu_seconds;
    usage_.cpu_seconds -= *cpu_at_phase_start_;
  }
  return {activity, phase_seconds_, usage_, warming_up};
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
