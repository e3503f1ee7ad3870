#include "kbench/record/host_process.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <functional>
#include <nlohmann/json.hpp>

#include "confined_child.h"
#include "host_watch.h"
#include "kbench/process/channel.h"
#include "kbench/process/interrupt.h"
#include "kbench/process/process_usage.h"

namespace kbench {
namespace {

constexpr std::size_t kHostMessageBytes = std::size_t{64} << 20;
constexpr std::size_t kHostOutputBytes = std::size_t{64} << 10;

}  // namespace

struct HostProcess::State {
  using Start = std::function<std::unique_ptr<ConfinedChild>(ChildStreams)>;

  State(const HostLimits& limits, const Start& start)
      : child(connect_child(start)), watch(child->id(), limits.seconds) {
    // None of a user's code has run yet, so the machine is to blame for anything.
    const std::optional<std::string> greeting = line.await_line();
    if (greeting) {
      const std::string error = nlohmann::json::parse(*greeting).value("error", "");
      if (!error.empty()) throw MachineError(error);
      return;
    }
    if (interrupt_signal() != 0) throw ProcessKilled("interrupted");
    child->status();
    output.receive(0);
    if (output.arrived().empty()) throw ProcessKilled("a sandbox was killed as it started");
    throw MachineError("cannot start a sandbox: " + output.arrived());
  }

  std::unique_ptr<ConfinedChild> connect_child(const Start& start) {
    auto [own_line, childs_line] = make_socket_pair();
    auto [own_output, childs_output] = make_pipe();
    line = Channel(std::move(own_line));
    output = Channel(std::move(own_output));
    return start({childs_line.get(), childs_output.get()});
  }

  // What is past the limit is read too, or the child would wait.
  void read_output() {
    if (!output.receive(0)) return;
    const std::string text = output.take_all();
    const std::size_t kept = std::min(text.size(), output_room);
    printed.append(text, 0, kept);
    output_room -= kept;
  }

  // For a moment, or until the line is ready.
  void wait_for_line(short events) {
    if (interrupt_signal() != 0) throw ProcessKilled("interrupted");
    const auto start = std::chrono::steady_clock::now();
    std::array<pollfd, 2> watched{
        {{line.descriptor(), events, 0}, {output.descriptor(), POLLIN, 0}}};
    poll(watched.data(), watched.size(), line.is_open() ? watch.milliseconds_to_next_look() : 1);
    if (watched[1].revents != 0) read_output();
    const std::chrono::duration<double> waited = std::chrono::steady_clock::now() - start;
    watch.count_wait(waited.count(), watched[0].revents != 0);
  }

  void receive_more() {
    while (line.is_open()) {
      wait_for_line(POLLIN);
      if (line.receive(0)) return;
    }
    // It may only have closed its line.
    while (!process_state(child->id()).has_ended) wait_for_line(0);
    throw_ending(child->status());
  }

  [[noreturn]] void throw_ending(int status) const {
    if (WIFEXITED(status)) {
      throw HostFault(Status::crashed, "host_fault",
                      fmt::format("the host code ended with exit code {}", WEXITSTATUS(status)));
    }
    const int number = WTERMSIG(status);
    if (number == SIGXCPU) throw watch.timeout();
    if (number == SIGKILL || number == SIGTERM || number == SIGINT) {
      throw ProcessKilled(fmt::format("the host code was killed ({})", strsignal(number)));
    }
    throw HostFault(
        Status::crashed, "host_fault",
        fmt::format("the host code ended by signal {} ({})", number, strsignal(number)));
  }

  Channel line;
  Channel output;
  std::unique_ptr<ConfinedChild> child;
  HostWatch watch;
  std::string printed;
  std::size_t output_room = kHostOutputBytes;
};

HostProcess::HostProcess(std::unique_ptr<State> state) : state_(std::move(state)) {}
HostProcess::HostProcess(HostProcess&&) noexcept = default;
HostProcess::~HostProcess() = default;

HostProcess HostProcess::native(const HostLimits& limits) {
  return HostProcess(std::make_unique<State>(
      limits, [&](ChildStreams streams) { return start_native_child(streams, limits); }));
}

HostProcess HostProcess::python(const std::filesystem::path& server, const std::string& module,
                                const HostLimits& limits) {
  return HostProcess(std::make_unique<State>(limits, [&](ChildStreams streams) {
    return start_python_child(streams, limits, server, module);
  }));
}

void HostProcess::send(const nlohmann::json& message) {
  const std::string text =
      message.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
  for (std::string_view left = text; !left.empty();) {
    const ssize_t sent =
        ::send(state_->line.descriptor(), left.data(), left.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      left.remove_prefix(sent);
    } else if (errno == EAGAIN || errno == EINTR) {
      state_->wait_for_line(POLLOUT);
    } else {
      return;  // It has gone, and receive() will say why.
    }
  }
}

nlohmann::json HostProcess::receive() {
  std::string& arrived = state_->line.arrived();
  std::size_t end = arrived.find('\n');
  while (end == std::string::npos) {
    const std::size_t searched = arrived.size();
    if (searched > kHostMessageBytes) {
      throw HostFault(Status::crashed, "host_fault",
                      fmt::format("the host code sent kbench more than {} MiB at once",
                                  kHostMessageBytes >> 20));
    }
    state_->receive_more();
    end = arrived.find('\n', searched);
  }
  nlohmann::json message = parse_host_message(std::string_view(arrived).substr(0, end));
  arrived.erase(0, end + 1);
  return message;
}

std::string HostProcess::receive_bytes(std::size_t most) {
  std::string& arrived = state_->line.arrived();
  if (arrived.empty()) state_->receive_more();
  std::string bytes = arrived.substr(0, most);
  arrived.erase(0, most);
  return bytes;
}

std::string HostProcess::take_output() {
  state_->read_output();
  return std::exchange(state_->printed, {});
}

}  // namespace kbench
