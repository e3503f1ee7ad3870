#include <fmt/format.h>

#include "kbench/core/shell.h"
#include "kbench/process/interrupt.h"
#include "kbench/results/device_model.h"
#include "protocol.h"
#include "ssh_link.h"

namespace kbench {
namespace {

std::string why_no_answer(const Options& options, int ssh_status) {
  if (interrupt_signal() != 0) return "interrupted while connecting";
  if (ssh_status == 255) return "ssh could not connect or log in; try `ssh` to that host by itself";
  if (ssh_status == 126 || ssh_status == 127) {
    return fmt::format(
        "cannot start '{}' there. Install kbench, or give its path with --remote-kbench; a "
        "command that ssh runs may have a shorter PATH than a login",
        options.remote_kbench);
  }
  return fmt::format(
      "'{}' ended with status {} before it answered; it must be a kbench that has --remote",
      options.remote_kbench, ssh_status);
}

class RemoteSession final : public JobRunner {
 public:
  explicit RemoteSession(Options options) : options_(std::move(options)) { device_ = connect(); }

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
      give_up(jobs, listener, options_.remote_host + ": " + error.what());
    }
  }

 private:
  ChosenDevice connect() {
    link_ = std::make_unique<SshLink>(options_);
    const std::optional<std::string> theirs = link_->line_after(kIntroductionStart);
    if (!theirs) throw MachineError(why_no_answer(options_, link_->hang_up()));
    if (*theirs != introduction()) {
      throw MachineError(fmt::format("it has {}, and this is {}; install the same version on both",
                                     *theirs, introduction()));
    }
    link_->send(pack(options_.device));
    const auto greeting = next<DeviceGreeting>();
    if (!greeting.machine_error.empty()) throw MachineError(greeting.machine_error);
    return greeting.device;
  }

  // One name may lead to several machines, whose results must not mix.
  void reconnect() {
    const DeviceInfo found = connect().info;
    if (is_same_model(found, device_.info)) return;
    throw MachineError(fmt::format("its device is now {}, and was {}",
                                   describe_model(record_of({found})),
                                   describe_model(record_of(device_))));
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
      } else {
        listener.on_output(std::get<RemoteOutput>(reply).text);
      }
      if (left > 0) listener.on_progress(doing);
    }
  }

  void deliver(RemoteResult done, const Listener& listener) {
    if (done.job >= ended_.size() || ended_[done.job]) {
      throw MachineError("it sent a result that was not asked for");
    }
    ended_[done.job] = true;
    versions_ = std::move(done.versions);
    if (std::string& repeat = done.result.repeat; !repeat.empty()) {
      repeat += " " + shell_line(flags_of(options_, {Changes::machine}));
    }
    listener.on_result(done.job, done.result, {});
  }

  // One machine_error tells the cause, where thousands would bury the results.
  void give_up(std::span<const Job> jobs, const Listener& listener, const std::string& cause) {
    Status status = Status::machine_error;
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      if (ended_[job]) continue;
      Result result =
          interrupt_signal() != 0
              ? unjudged_result(jobs[job], device_, Status::not_run, "interrupted",
                                "the run was interrupted")
              : unjudged_result(jobs[job], device_, std::exchange(status, Status::not_run),
                                "connection_lost", cause);
      listener.on_result(job, result, {});
    }
  }

  Options options_;
  std::unique_ptr<SshLink> link_;
  ChosenDevice device_;
  std::map<std::string, std::string> versions_;
  std::vector<bool> ended_;
};

}  // namespace

std::unique_ptr<JobRunner> connect_to_remote(const Options& options) {
  try {
    return std::make_unique<RemoteSession>(options);
  } catch (const MachineError& error) {
    throw MachineError(options.remote_host + ": " + error.what());
  }
}

}  // namespace kbench
