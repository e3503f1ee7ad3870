#include <fcntl.h>

#include <csignal>
#include <cstdlib>

#include "kbench/process/channel.h"
#include "kbench/process/interrupt.h"
#include "kbench/sweep/remote.h"
#include "protocol.h"

namespace kbench {
namespace {

unsigned longest_silence_seconds() {
  constexpr unsigned kUsual = 120;
  const char* text = std::getenv("KBENCH_REMOTE_SILENCE");
  const int seconds = text == nullptr ? 0 : std::atoi(text);
  return seconds > 0 ? static_cast<unsigned>(seconds) : kUsual;
}

// The connection as its far end sees it. Losing it counts as an interrupt.
class CallerLink {
 public:
  // Whatever else in this process prints goes to standard error.
  CallerLink() : output_(fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "w")) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
  }

  // sshd may take hours to notice a network that has gone quiet. An alarm ends this process, and
  // so its workers, even in the middle of a write.
  void die_of_silence() {
    std::signal(SIGALRM, SIG_DFL);
    silence_seconds_ = longest_silence_seconds();
    alarm(silence_seconds_);
  }

  void write_text(std::string_view text) const {
    const bool whole = std::fwrite(text.data(), 1, text.size(), output_) == text.size();
    if (!whole || std::fflush(output_) != 0) std::raise(SIGTERM);
  }

  template <class Message>
  void send(const Message& message) const {
    write_text(frame_of(pack(message)));
  }

  // Unset at the end of the input, or after an interrupt.
  std::optional<std::string> receive() {
    while (interrupt_signal() == 0) {
      std::optional<std::string> message = input_.take_frame();
      if (message && !message->empty()) return message;
      if (!message && !take_input(Channel::kWaitMilliseconds)) break;
    }
    return std::nullopt;
  }

  void interrupt_if_closed() {
    if (!take_input(0)) std::raise(SIGTERM);
  }

 private:
  bool take_input(int milliseconds) {
    if (input_.receive(milliseconds)) alarm(silence_seconds_);
    return input_.is_open();
  }

  Channel input_{FileDescriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1))};
  std::FILE* output_;
  unsigned silence_seconds_ = 0;
};

void judge_for_caller(Session& session, const RemoteOrder& order, CallerLink& link) {
  std::string last_doing;
  Listener listener;
  listener.on_result = [&](std::size_t job, Result& result, std::span<const CodeObject>) {
    if (result.status == Status::not_run && interrupt_signal() != 0) return;
    link.send<RemoteReply>(RemoteResult{job, std::move(result), session.versions()});
  };
  // A session calls this many times a second, even while a kernel hangs.
  listener.on_progress = [&](const std::string& doing) {
    link.interrupt_if_closed();
    if (std::exchange(last_doing, doing) != doing) link.send<RemoteReply>(RemoteProgress{doing});
  };
  listener.on_output = [&](std::string_view text) {
    link.send<RemoteReply>(RemoteOutput{std::string(text)});
  };
  session.run(jobs_of_order(order), listener);
}

}  // namespace

void act_as_remote_end() {
  CallerLink link;
  link.write_text(std::string(kIntroductionStart) + introduction() + "\n");
  const std::optional<std::string> request = link.receive();
  if (!request) return;
  std::optional<Session> session;
  try {
    session.emplace(unpack<DeviceRequest>(*request));
  } catch (const MachineError& error) {
    return link.send(DeviceGreeting{.machine_error = error.what()});
  }
  link.die_of_silence();
  link.send(DeviceGreeting{session->device()});
  while (const std::optional<std::string> order = link.receive()) {
    judge_for_caller(*session, unpack<RemoteOrder>(*order), link);
  }
}

}  // namespace kbench
