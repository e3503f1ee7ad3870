#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <vector>

#include "kbench/compiler/compiler.h"
#include "wave/wave.h"

namespace kbench::emulator {

// A launch of a checked build, which leaves no trace unless an index is outside its array.
class Rehearsal {
 public:
  static constexpr u64 kIndexTrap = 9;
  static constexpr u64 kAccessTrap = 10;

  explicit Rehearsal(std::span<const ElementUse> element_uses) : element_uses_(element_uses) {}
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;
  // Puts back all that was saved.
  ~Rehearsal();

  void save(std::span<std::byte> bytes);
  // Throws Fault if an element is used, and the index is its first: others may leave their row.
  void check_index(const Wave& wave, const Instruction& trap);
  // Throws Fault if any lane is active.
  void report_access(const Wave& wave, const Instruction& trap);

  bool has_found_fault = false;

 private:
  struct Saved {
    std::byte* at;
    std::vector<std::byte> bytes;
  };

  std::span<const ElementUse> element_uses_;
  std::set<std::pair<const Instruction*, u32>> excused_;  // The handler's call, and the dimensions.
  std::vector<Saved> saved_;
};

}  // namespace kbench::emulator
