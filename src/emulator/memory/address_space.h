#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "shadow.h"

namespace kbench::emulator {

struct Region {
  // The host answers in a `mailbox` while a kernel runs, so nothing there is a race.
  enum class Use : u8 { buffer, variables, constant, mailbox };

  u64 start = 0;
  u64 bytes = 0;
  std::string name;
  Use use = Use::buffer;
  // By any launch so far. Reads cannot race with anything in a buffer that only the host writes.
  bool was_written = false;

  // These last for one launch.
  Shadow shadow;
  std::vector<u8> reached;  // For each page: bit 0 if it was read, and bit 1 if it was written.
};

// The memory that kernels can reach through global addresses.
class AddressSpace {
 public:
  void map(std::span<std::byte> bytes, std::string name, Region::Use use = Region::Use::buffer);
  void unmap(const std::byte* start);

  // The region that holds this byte, or null.
  [[nodiscard]] Region* find(u64 address);
  // The region that a stray access at this address was meant for, if any is near.
  [[nodiscard]] const Region* nearest(u64 address) const;

  // Forgets who accessed what if that has come to take too much memory, which only hides races.
  void limit_shadows();
  void end_launch();

 private:
  std::map<u64, Region> regions_;
  std::vector<Region*> in_use_;
};

}  // namespace kbench::emulator
