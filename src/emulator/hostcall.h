#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

namespace kbench::emulator {

// The host's side of hidden_hostcall_buffer, through which printf and a failed assert speak.
class Hostcall {
 public:
  Hostcall();  // For one launch.
  ~Hostcall();

  // All that a kernel may touch. The buffer's header is at its start. Nothing in it is trusted.
  [[nodiscard]] std::span<std::byte> memory();

  // Answers every packet that is ready. Throws MachineError for a service that it lacks, as
  // malloc's.
  void serve(const std::function<void(std::string_view text, bool is_error)>& print);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kbench::emulator
