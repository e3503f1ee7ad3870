#pragma once

#include "call_record.h"

namespace kbench {

// Addresses for allocations that have no memory. They lie far apart, so that a pointer well outside
// its own allocation is still nearest to it.
class AddressSpace {
 public:
  // Allocations are numbered from 0. Throws InputError if there is no room.
  void add(std::size_t bytes);

  [[nodiscard]] std::uint64_t address_of(std::size_t allocation) const;
  [[nodiscard]] std::optional<Place> place_of(std::uint64_t address) const;
  // Takes each aligned word that is an address for a pointer.
  [[nodiscard]] Blob blob_of(std::string bytes) const;

 private:
  struct Range {
    std::uint64_t address = 0;
    std::uint64_t end = 0;  // Of the margin after it, where the next one's begins.
  };
  std::vector<Range> ranges_;
};

}  // namespace kbench
