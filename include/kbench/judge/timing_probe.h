#pragma once

#include <functional>
#include <memory>

#include "kbench/judge/judge.h"

namespace kbench {

// The judge's flush, hold and stopwatch with no case around them, so that each can be tested.
class TimingProbe {
 public:
  struct Reading {
    double milliseconds = 0;
    bool hold_expired = false;
  };

  // `code` must be device code. Raises the clocks, as before a listed case.
  TimingProbe(Device& device, const JudgeCode& code);
  ~TimingProbe();

  // These two only queue their work.
  void flush_cache();
  void read_through(std::byte* data, std::size_t bytes);

  // Times `work` behind a hold, as one side of a sample is timed, and waits for it.
  Reading time(const std::function<void()>& work);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kbench
