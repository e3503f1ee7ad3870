// The words for what a kernel did wrong.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "launch.h"

namespace kbench::emulator {

std::string Launch::block_name(u64 number) const {
  return fmt::format("({})", fmt::join(coordinates(number, dispatch_.grid), ", "));
}

Fault Launch::fault(Fault::Kind kind, const Culprit& culprit, const std::string& text,
                    const Instruction* other) const {
  const Wave& wave = culprit.wave;
  std::vector<Location> places{program.locate(culprit.instruction, wave.calls)};
  if (other != nullptr) places.push_back(program.locate(*other));
  const auto line = [](const Location& where) {
    return where.line == 0 ? "" : ", at " + to_string({where.file, where.line});
  };
  const std::string who =
      culprit.lane == Culprit::kWholeWave
          ? fmt::format("wave {}", wave.index)
          : fmt::format("thread ({})", fmt::join(coordinates(wave.index * wave.size + culprit.lane,
                                                             dispatch_.block),
                                                 ", "));
  const std::string message =
      fmt::format("kernel {}, block {}, {}{}: {}{}", dispatch_.name, block_name(wave.block->number),
                  who, line(places.front()), text, other != nullptr ? line(places.back()) : "");
  std::erase(places, Location{});
  return {kind, message, std::move(places)};
}

void Launch::crash(const Wave& wave, const Instruction& instruction,
                   const std::string& text) const {
  const int lane = wave.exec() == 0 ? Culprit::kWholeWave : std::countr_zero(wave.exec());
  throw fault(Fault::Kind::crash, {wave, instruction, lane}, text);
}

void Launch::trap(const Wave& wave, const Instruction& instruction) {
  serve_hostcalls();
  // HIP prints "file:line: function: Device-side assertion `condition' failed."
  constexpr std::string_view kAssertion = "assertion `";
  const std::size_t start = last_error_.find(kAssertion);
  const std::size_t end = last_error_.rfind('\'');
  if (start == std::string::npos || end == std::string::npos)
    crash(wave, instruction, "it called __trap or abort");
  std::string condition =
      last_error_.substr(0, end).substr(std::min(end, start + kAssertion.size()));
  std::ranges::replace_if(
      condition, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  crash(wave, instruction, "assertion failed: " + condition);
}

void Launch::note_unwritten_read(const Wave& wave, const Instruction& instruction) {
  if (rehearsal != nullptr) return;
  const auto [known, is_new] = findings_.unwritten_reads.try_emplace(&instruction);
  Location& where = known->second;
  if (is_new) where = program.locate(instruction, wave.calls);
  const auto on_its_line = [&](const Location& other) {
    return other.line == where.line && other.file == where.file;
  };
  if (std::ranges::none_of(machine_.unwritten_reads, on_its_line))
    machine_.unwritten_reads.push_back(where);
}

}  // namespace kbench::emulator
