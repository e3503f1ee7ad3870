#pragma once

#include "ticket.h"
#include "worker_process.h"

namespace kbench {

// One device, and the worker that judges on it, which is replaced when a kernel costs it its life.
class DeviceLane {
 public:
  // Waits to hear which device it is. Throws MachineError if there is none.
  explicit DeviceLane(const DeviceRequest& request);

  [[nodiscard]] const ChosenDevice& device() const { return device_; }
  [[nodiscard]] bool has_room() const { return !ticket_; }
  [[nodiscard]] std::string doing() const;

  void start(TicketPtr ticket);
  // Starts the next worker ahead of need, where starting one is slow.
  void keep_spare();
  void add_to(std::vector<pollfd>& watched) const;
  // The ticket, once it has left the lane, whether it is done or must come back for other cases.
  TicketPtr collect(const Listener& listener);
  // Kills the worker if it is busy, and gives its ticket back.
  TicketPtr abandon();
  void kill_all() const;

 private:
  [[nodiscard]] std::unique_ptr<WorkerProcess> spawn(bool spare) const;
  [[nodiscard]] bool on_cpu() const { return device_.info.target.platform == Platform::cpu; }
  // Each is true once the order is over.
  bool hear(DeviceReply reply);
  bool stop_if_overdue();
  void blame_death();

  DeviceRequest request_;
  ChosenDevice device_;
  std::unique_ptr<WorkerProcess> worker_;
  std::unique_ptr<WorkerProcess> spare_;
  TicketPtr ticket_;
  bool waiting_ = false;  // For another process to finish with the GPU.
};

}  // namespace kbench
