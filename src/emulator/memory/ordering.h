#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "kbench/emulator/machine.h"
#include "shadow.h"
#include "wave/wave.h"

// Finds races by what orders two accesses, whatever order they happened to run in.
//
// A barrier orders all that its block did before. A wave that reads a flag, by an atomic or by
// polling, is ordered after all that happened before the flag's write. That takes in more than the
// flag's writer did, so it can hide a race, but never makes one up.
namespace kbench::emulator {

// One lane's access, for as long as it is being checked.
struct Visit {
  Wave& wave;
  const Instruction& instruction;
  Stamp stamp;
  int lane = 0;
  bool is_lds = false;
  u64 horizon = 0;  // Nothing before this time can race with it.
  u64 offset = 0;
  const std::string* place = nullptr;

  [[nodiscard]] bool may_race_with(const Stamp& earlier) const {
    return earlier.time >= horizon && earlier.wave != stamp.wave;
  }
};

class Ordering {
 public:
  // `guesses` are the loads of this code that are known to come before an atomic: see finish().
  Ordering(Launch& launch, std::set<u32>& guesses) : launch_(launch), guesses_(guesses) {}

  void read(const Visit& visit, Cell& cell) {
    if (visit.may_race_with(cell.write)) check_read(visit, cell.write);
    if (cell.marked.time >= visit.horizon) check_read_of_marked(visit, cell);
    replace(cell.read, visit, cell);
  }
  // A read that is meant to meet another wave's write. It is ordered after the one that it sees.
  void poll(const Visit& visit, Cell& cell);
  void write(const Visit& visit, Cell& cell, bool changes_value);

  void settle_loads(Wave& wave);
  void write_back(Wave& wave);

  // A compare-and-swap loop starts from a plain load, and so does a test that saves an atomic. Such
  // a guess may race with atomics. This reports a load that did, unless some wave showed it to be
  // one.
  void finish() const;

 private:
  struct WriteBack {
    u64 time = 0;
    u32 wave = 0;
    u64 others_until = 0;  // It also took along what the block's other waves wrote before this.
  };

  // Keeps the last access too if another wave made it, unless that would push out another block's.
  static void replace(Stamp& last, const Visit& visit, Cell& cell) {
    const u32 block = block_of(visit.stamp.wave);
    if (visit.may_race_with(last) &&
        (visit.is_lds || cell.other.time == 0 || block_of(last.wave) != block ||
         block_of(cell.other.wave) == block)) {
      cell.other = last;
    }
    last = visit.stamp;
  }
  void check_read_of_marked(const Visit& visit, const Cell& cell);
  void check_read(const Visit& visit, const Stamp& write);
  void check_write(const Visit& visit, const Stamp& earlier, bool earlier_wrote);
  [[nodiscard]] bool precedes(const Stamp& earlier, const Visit& visit) const;
  [[nodiscard]] bool has_reached(const Stamp& write, const Visit& visit) const;
  void suspect(u32 load, const Visit& visit, const Stamp& earlier, bool earlier_wrote);
  [[nodiscard]] Fault race(const Visit& visit, const Stamp& earlier, bool earlier_wrote) const;

  Launch& launch_;
  std::set<u32>& guesses_;
  std::map<u32, Fault> suspects_;                                // By the load.
  std::unordered_map<u32, std::vector<WriteBack>> write_backs_;  // By the block.
};

}  // namespace kbench::emulator
