#include <fmt/format.h>

#include "kbench/core/shell.h"
#include "kbench/runner/interrupt.h"
#include "protocol.h"
#include "ssh_link.h"
#include "ticket.h"

namespace kbench {
namespace {

std::string why_no_answer(const Remote& remote, int ssh_status) {
  if (interrupt_signal() != 0) return "interrupted while connecting";
  if (ssh_status == 255) return "ssh could not connect or log in; try `ssh` to that host by itself";
  if (ssh_status == 126 || ssh_status == 127) {
    return fmt::format(
        "cannot start '{}' there. Install kbench, or give its path with --remote-kbench; a "
        "command that ssh runs may have a shorter PATH than a login",
        remote.kbench);
  }
  return fmt::format(
      "'{}' ended with status {} before it answered; it must be a kbench that has --remote",
      remote.kbench, ssh_status);
}

class RemoteSession final : public JobRunner {
 public:
  RemoteSession(Remote remote, const DeviceRequest& request, const std::string& version)
      : remote_(std::move(remote)), request_(request), introduction_(introduction_of(version)) {
    device_ = connect();
  }

  [[nodiscard]] const ChosenDevice& device() const override { return device_; }
  [[nodiscard]] std::map<std::string, std::string> versions() const override { return versions_; }

  void run(std::span<const Job> jobs, const Listener& listener) override {
    if (jobs.empty()) return;
    ended_.assign(jobs.size(), false);
    try {
      const std::string order = pack(order_of_jobs(jobs));
      if (!link_->is_open()) reconnect();
      link_->send(order);
      follow(listener);
    } catch (const MachineError& error) {
      link_->hang_up();
      give_up(jobs, listener, remote_.host + ": " + error.what());
    }
  }

 private:
  ChosenDevice connect() {
    link_ = std::make_unique<SshLink>(remote_);
    const std::optional<std::string> theirs = link_->line_after(kIntroductionStart);
    if (!theirs) throw MachineError(why_no_answer(remote_, link_->hang_up()));
    if (*theirs != introduction_) {
      throw MachineError(fmt::format("it has {}, and this is {}; install the same version on both",
                                     *theirs, introduction_));
    }
    link_->send(pack(request_));
    const auto greeting = next<DeviceGreeting>();
    if (!greeting.machine_error.empty()) throw MachineError(greeting.machine_error);
    return greeting.device;
  }

  // One name may lead to several machines, whose results must not mix.
  void reconnect() {
    const DeviceInfo found = connect().info;
    if (found.name == device_.info.name && found.target.arch == device_.info.target.arch) return;
    throw MachineError(
        fmt::format("its device is now {}, and was {}", found.name, device_.info.name));
  }

  template <class Message>
  Message next() {
    const std::optional<std::string> message = link_->receive();
    if (!message) {
      throw MachineError(
          fmt::format("the connection was lost (ssh ended with status {})", link_->hang_up()));
    }
    try {
      return unpack<Message>(*message);
    } catch (const std::exception&) {
      throw MachineError("its answer cannot be read; install the same build of kbench on both");
    }
  }

  void follow(const Listener& listener) {
    std::string doing;
    for (std::size_t left = ended_.size(); left > 0;) {
      RemoteReply reply = next<RemoteReply>();
      if (auto* done = std::get_if<RemoteResult>(&reply)) {
        deliver(std::move(*done), listener);
        --left;
      } else if (const auto* progress = std::get_if<RemoteProgress>(&reply)) {
        doing = progress->doing;
      } else if (listener.on_output) {
        listener.on_output(std::get<RemoteOutput>(reply).text);
      }
      if (listener.on_progress && left > 0) listener.on_progress(doing);
    }
  }

  void deliver(RemoteResult done, const Listener& listener) {
    if (done.job >= ended_.size() || ended_[done.job]) {
      throw MachineError("it sent a result that was not asked for");
    }
    ended_[done.job] = true;
    versions_ = std::move(done.versions);
    if (std::string& repeat = done.result.repeat; !repeat.empty()) {
      repeat += " --remote " + shell_word(remote_.host);
      if (remote_.kbench != Remote{}.kbench) {
        repeat += " --remote-kbench " + shell_word(remote_.kbench);
      }
    }
    listener.on_result(done.job, std::move(done.result), nullptr);
  }

  // One machine_error tells the cause, where thousands would bury the results.
  void give_up(std::span<const Job> jobs, const Listener& listener, const std::string& cause) {
    Status status = Status::machine_error;
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      if (ended_[job]) continue;
      Ticket ticket(job, jobs[job], device_.info.target, false);
      if (interrupt_signal() != 0) {
        ticket.interrupt();
      } else {
        ticket.fail(std::exchange(status, Status::not_run), "connection_lost", cause);
      }
      listener.on_result(job, ticket.take_result(), nullptr);
    }
  }

  Remote remote_;
  DeviceRequest request_;
  std::string introduction_;
  std::unique_ptr<SshLink> link_;
  ChosenDevice device_;
  std::map<std::string, std::string> versions_;
  std::vector<bool> ended_;
};

}  // namespace

std::unique_ptr<JobRunner> connect_to_remote(const Remote& remote, const DeviceRequest& request,
                                             const std::string& version) {
  try {
    return std::make_unique<RemoteSession>(remote, request, version);
  } catch (const MachineError& error) {
    throw MachineError(remote.host + ": " + error.what());
  }
}

}  // namespace kbench
