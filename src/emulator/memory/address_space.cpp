#include "address_space.h"

#include "kbench/process/mapping.h"

namespace kbench::emulator {

void AddressSpace::map(std::span<std::byte> bytes, std::string name, Region::Use use) {
  const u64 start = address_of(bytes.data());
  regions_[start] = {start, bytes.size(), std::move(name), use};
}

void AddressSpace::unmap(const std::byte* start) {
  std::erase_if(in_use_, [&](const Region* region) { return region->start == address_of(start); });
  regions_.erase(address_of(start));
}

Region* AddressSpace::find(u64 address) {
  const auto after = regions_.upper_bound(address);
  if (after == regions_.begin()) return nullptr;
  Region& region = std::prev(after)->second;
  if (address - region.start >= region.bytes) return nullptr;
  if (region.reached.empty()) {
    region.reached.resize(region.bytes / Shadow::kPageBytes + 1);
    in_use_.push_back(&region);
  }
  if (region.was_written) region.shadow.resize(region.bytes);
  return &region;
}

const Region* AddressSpace::nearest(u64 address) const {
  constexpr u64 kLeastReach = 1 << 20;
  const Region* best = nullptr;
  u64 best_distance = UINT64_MAX;
  for (const auto& [start, region] : regions_) {
    const u64 distance =
        address < start ? start - address : address - std::min(address, start + region.bytes);
    if (distance < best_distance && distance <= std::max(kLeastReach, region.bytes) && start != 0) {
      best = &region;
      best_distance = distance;
    }
  }
  return best;
}

void AddressSpace::limit_shadows() {
  constexpr u64 kMostCells = (u64{1} << 30) / sizeof(Cell);
  u64 cells = 0;
  for (const Region* region : in_use_) cells += region->shadow.cells();
  if (cells <= kMostCells) return;
  for (Region* region : in_use_) region->shadow = {};
}

void AddressSpace::end_launch() {
  for (Region* region : in_use_) {
    region->shadow = {};
    region->reached.clear();
  }
  in_use_.clear();
}

}  // namespace kbench::emulator
