#include "rehearsal.h"

#include <fmt/format.h>

#include <algorithm>

#include "launch.h"

namespace kbench::emulator {

Rehearsal::~Rehearsal() {
  // Where two overlap, the earlier is right.
  for (; !saved_.empty(); saved_.pop_back())
    std::ranges::copy(saved_.back().bytes, saved_.back().at);
}

void Rehearsal::save(std::span<std::byte> bytes) {
  saved_.push_back({bytes.data(), {bytes.begin(), bytes.end()}});
}

void Rehearsal::check_index(const Wave& wave, const Instruction& trap) {
  if (wave.exec() == 0 || wave.calls.empty()) return;
  const int lane = std::countr_zero(wave.exec());
  const u32 dimensions = wave.v[1][lane];
  if (!excused_.emplace(wave.calls.back(), dimensions).second) return;
  const Location where{wave.launch->program.locate(trap, wave.calls).file,
                       static_cast<int>(wave.v[2][lane]), static_cast<int>(wave.v[3][lane])};
  const auto is_this = [&](const ElementUse& use) {
    return use.where == where && std::cmp_equal(use.subscripts, dimensions);
  };
  if (std::ranges::none_of(element_uses_, is_this)) return;
  has_found_fault = true;
  throw wave.launch->fault(
      Fault::Kind::out_of_bounds, {wave, trap, lane},
      fmt::format("the index {} is outside its array", static_cast<i32>(wave.v[0][lane])));
}

void Rehearsal::report_access(const Wave& wave, const Instruction& trap) {
  if (wave.exec() == 0) return;
  has_found_fault = true;
  throw wave.launch->fault(Fault::Kind::out_of_bounds, {wave, trap, std::countr_zero(wave.exec())},
                           "an access is outside its array");
}

}  // namespace kbench::emulator
