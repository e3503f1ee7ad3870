#include "share_clock.h"

namespace kbench {

void ShareClock::begin_step(bool in_library) {
  if (marks_.empty() || marks_.back().in_library != in_library) mark(in_library);
}

void ShareClock::mark(bool in_library) {
  marks_.push_back({device_.make_timing_event(), in_library});
  marks_.back().event->record();
}

double ShareClock::library_share() {
  marks_.back().event->wait();
  double library = 0;
  double total = 0;
  for (std::size_t i = 1; i < marks_.size(); ++i) {
    const double taken = marks_[i].event->milliseconds_since(*marks_[i - 1].event);
    total += taken;
    if (marks_[i - 1].in_library) library += taken;
  }
  return total > 0 ? library / total : 0;
}

}  // namespace kbench
