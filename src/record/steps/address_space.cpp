#include "address_space.h"

#include <algorithm>
#include <cstring>

namespace kbench {
namespace {

// As a floating-point number of any width it is a NaN, which no program has reason to pass.
constexpr std::uint64_t kFirstAddress = std::uint64_t{0x7FF5} << 48;
constexpr std::uint64_t kAddresses = std::uint64_t{1} << 48;
constexpr std::uint64_t kMostAllocationBytes = std::uint64_t{1} << 40;
constexpr std::uint64_t kLeastMargin = std::uint64_t{1} << 26;

}  // namespace

void AddressSpace::add(std::size_t bytes) {
  const std::uint64_t start = ranges_.empty() ? kFirstAddress : ranges_.back().end;
  const std::uint64_t margin = (bytes / kLeastMargin + 1) * kLeastMargin;
  if (bytes > kMostAllocationBytes || start - kFirstAddress + 3 * margin > kAddresses) {
    throw InputError("the device is out of memory for " + format_bytes(bytes));
  }
  ranges_.push_back({start + margin, start + 3 * margin});
}

std::uint64_t AddressSpace::address_of(std::size_t allocation) const {
  return ranges_.at(allocation).address;
}

std::optional<Place> AddressSpace::place_of(std::uint64_t address) const {
  const auto range = std::ranges::upper_bound(ranges_, address, {}, &Range::end);
  if (address < kFirstAddress || range == ranges_.end()) return std::nullopt;
  return Place{static_cast<std::size_t>(range - ranges_.begin()),
               static_cast<std::int64_t>(address - range->address)};
}

Blob AddressSpace::blob_of(std::string bytes) const {
  Blob blob{std::move(bytes)};
  std::uint64_t word = 0;
  for (std::size_t at = 0; at + sizeof word <= blob.bytes.size(); at += sizeof word) {
    std::memcpy(&word, &blob.bytes[at], sizeof word);
    const std::optional<Place> place = place_of(word);
    if (!place) continue;
    blob.pointers.push_back({at, *place});
    blob.bytes.replace(at, sizeof word, sizeof word, '\0');
  }
  return blob;
}

}  // namespace kbench
