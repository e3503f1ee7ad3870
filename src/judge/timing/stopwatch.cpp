#include "stopwatch.h"

#include <utility>

namespace kbench {

void Stopwatch::time(const std::function<void()>& work) {
  // By then it is the work itself that waits for the stream, and holding only wastes time.
  constexpr int kMostExpiredHolds = 2;
  // A first call loads code and allocates, which waits for the stream.
  const bool hold = !std::exchange(first_, false) && expired_in_a_row_ < kMostExpiredHolds;
  hold_ = conditions_ != nullptr && hold ? conditions_->hold() : 0;
  start_->record();
  work();
  stop_->record();
  if (hold_ != 0) conditions_->release(hold_);
}

Stopwatch::Reading Stopwatch::read() {
  stop_->wait();
  const bool expired = hold_ != 0 && conditions_->expired(hold_);
  if (hold_ != 0) expired_in_a_row_ = expired ? expired_in_a_row_ + 1 : 0;
  const bool held = conditions_ == nullptr || (hold_ != 0 && !expired);
  return {stop_->milliseconds_since(*start_), held, expired};
}

}  // namespace kbench
