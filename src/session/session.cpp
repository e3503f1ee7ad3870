#include "kbench/runner/session.h"

#include "compile_pool.h"
#include "device_lane.h"
#include "kbench/runner/interrupt.h"

namespace kbench {
namespace {

// How often deadlines are looked at while no worker speaks.
constexpr int kPollMilliseconds = 50;
// Enough compiled kernels in hand to keep the device busy, and few enough to bound memory.
constexpr std::size_t kTicketsPerCore = 3;

}  // namespace

class Session::Scheduler {
 public:
  explicit Scheduler(const DeviceRequest& request)
      : device_(lanes_.emplace_back(request).device()) {
    for (const int index : device_.twins) {
      lanes_.emplace_back(DeviceRequest{.kind = DeviceRequest::Kind::gpu, .gpu_index = index});
    }
    for (int i = 1; i < request.cpu_workers; ++i) lanes_.emplace_back(request);
  }
  explicit Scheduler(const Target& target) : device_{.info = {.target = target}} {}
  ~Scheduler() {
    compilers_.kill_all();
    for (const DeviceLane& lane : lanes_) lane.kill_all();
  }

  [[nodiscard]] const ChosenDevice& device() const { return device_; }
  [[nodiscard]] const std::string& compiler() const { return compilers_.compiler(); }

  void keep_spare() {
    for (DeviceLane& lane : lanes_) lane.keep_spare();
  }

  void run(std::span<const Job> jobs, const Listener& listener) {
    jobs_ = jobs;
    listener_ = &listener;
    admitted_ = finished_ = 0;
    while (interrupt_signal() == 0) {
      admit();
      if (finished_ == jobs_.size()) return;
      dispatch();
      wait_and_collect();
    }
    abandon();
  }

  void run_fed(const JobFeed& feed, const Listener& listener) {
    jobs_ = {};
    listener_ = &listener;
    admitted_ = finished_ = 0;
    // Just enough to keep every worker busy, since a job that is chosen later is chosen better.
    const std::size_t most = compilers_.size() + 2 * lanes_.size();
    while (interrupt_signal() == 0 && !feed.should_stop()) {
      if (const Job* job = admitted_ - finished_ < most ? feed.next() : nullptr) {
        route(std::make_unique<Ticket>(admitted_++, *job, device_.info.target, lanes_.empty()));
        continue;
      }
      if (finished_ == admitted_) return;
      dispatch();
      wait_and_collect();
    }
    let_lanes_finish();
    abandon();
  }

 private:
  void wait_and_collect() {
    wait();
    for (TicketPtr& ticket : compilers_.collect()) route(std::move(ticket));
    for (DeviceLane& lane : lanes_) {
      if (TicketPtr ticket = lane.collect(*listener_)) route(std::move(ticket));
    }
  }

  // A short wait costs less than replacing a device worker.
  void let_lanes_finish() {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    for (const DeviceLane& lane : lanes_) {
      while (!lane.has_room() && interrupt_signal() == 0 &&
             std::chrono::steady_clock::now() < deadline) {
        wait_and_collect();
      }
    }
  }

  TicketPtr next_ticket() {
    const std::size_t index = admitted_++;
    return std::make_unique<Ticket>(index, jobs_[index], device_.info.target, lanes_.empty());
  }

  void admit() {
    const std::size_t most = kTicketsPerCore * compilers_.size() + lanes_.size();
    while (admitted_ < jobs_.size() && admitted_ - finished_ < most) route(next_ticket());
  }

  void route(TicketPtr ticket) {
    if (ticket->stage() == Ticket::Stage::compile) return to_compile_.push_back(std::move(ticket));
    if (ticket->stage() == Ticket::Stage::judge) return to_judge_.push_back(std::move(ticket));
    ++finished_;
    listener_->on_result(ticket->index(), ticket->take_result(), ticket->code());
  }

  void dispatch() {
    for (DeviceLane& lane : lanes_) {
      if (to_judge_.empty() || !lane.has_room()) continue;
      lane.start(std::move(to_judge_.front()));
      to_judge_.pop_front();
      if (std::max(jobs_.size(), admitted_) - finished_ > lanes_.size()) lane.keep_spare();
    }
    for (; !to_compile_.empty() && compilers_.has_room(); to_compile_.pop_front()) {
      compilers_.start(std::move(to_compile_.front()));
    }
    if (!listener_->on_progress) return;
    listener_->on_progress(lanes_.empty() ? "compiling" : lanes_.front().doing());
  }

  void wait() const {
    std::vector<pollfd> watched;
    compilers_.add_to(watched);
    for (const DeviceLane& lane : lanes_) lane.add_to(watched);
    poll(watched.data(), watched.size(), kPollMilliseconds);
  }

  void abandon() {
    const auto give_up = [this](TicketPtr ticket) {
      if (!ticket) return;
      ticket->interrupt();
      route(std::move(ticket));
    };
    for (DeviceLane& lane : lanes_) give_up(lane.abandon());
    for (TicketPtr& ticket : compilers_.abandon()) give_up(std::move(ticket));
    for (TicketPtr& ticket : std::exchange(to_judge_, {})) give_up(std::move(ticket));
    for (TicketPtr& ticket : std::exchange(to_compile_, {})) give_up(std::move(ticket));
    while (admitted_ < jobs_.size()) give_up(next_ticket());
  }

  std::list<DeviceLane> lanes_;  // A case, with its reference, runs on one lane from start to end.
  ChosenDevice device_;
  CompilePool compilers_;

  std::span<const Job> jobs_;
  const Listener* listener_ = nullptr;
  std::size_t admitted_ = 0;
  std::size_t finished_ = 0;
  std::deque<TicketPtr> to_compile_;
  std::deque<TicketPtr> to_judge_;
};

Session::Session(const DeviceRequest& request) : scheduler_(std::make_unique<Scheduler>(request)) {}
Session::Session(const Target& target) : scheduler_(std::make_unique<Scheduler>(target)) {}
Session::~Session() = default;

const ChosenDevice& Session::device() const { return scheduler_->device(); }

std::map<std::string, std::string> Session::versions() const {
  std::map<std::string, std::string> versions{{"libtorch", describe_torch().version},
                                              {"runtime", device().info.runtime},
                                              {"compiler", scheduler_->compiler()}};
  std::erase_if(versions, [](const auto& entry) { return entry.second.empty(); });
  return versions;
}

void Session::keep_spare() { scheduler_->keep_spare(); }

void Session::run(std::span<const Job> jobs, const Listener& listener) {
  scheduler_->run(jobs, listener);
}

void Session::run_fed(const JobFeed& feed, const Listener& listener) {
  scheduler_->run_fed(feed, listener);
}

}  // namespace kbench
