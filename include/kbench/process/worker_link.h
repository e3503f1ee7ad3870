#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kbench {

enum class Activity { idle, waiting_for_device, compiling, judging, candidate, reference };

// A page that a worker writes and its supervisor reads, even after the worker has died.
struct ActivityPage {
  std::atomic<Activity> activity{Activity::idle};
  std::atomic<std::uint64_t> changes{0};
};

// A message travels as its length, then its bytes.
std::string frame_of(std::string_view message);
// False if the other end is gone.
bool send_frame(int socket, std::string_view message);
// Removes the first whole message from what has arrived.
std::optional<std::string> take_frame(std::string& arrived);

// A worker's end of the connection.
class WorkerLink {
 public:
  WorkerLink(int socket, ActivityPage& page) : socket_(socket), page_(page) {}

  // Waits for a message. Unset once the supervisor has gone.
  std::optional<std::string> receive();
  void send(std::string_view message) const { send_frame(socket_, message); }

  void begin(Activity activity) {
    page_.activity = activity;
    ++page_.changes;
  }

 private:
  int socket_;
  ActivityPage& page_;
  std::string arrived_;
};

}  // namespace kbench
