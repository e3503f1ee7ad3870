#include "kbench/results/device_model.h"

#include <fmt/format.h>

#include <algorithm>

namespace kbench {
namespace {

// What an older release did not store agrees with anything.
template <class T>
bool may_be_equal(const std::optional<T>& a, const std::optional<T>& b) {
  return !a || !b || a == b;
}

// Drivers and error correction each keep a little of a card's memory.
bool has_like_memory(const DeviceRecord& a, const DeviceRecord& b) {
  if (!a.memory_bytes || !b.memory_bytes) return true;
  const auto [less, more] = std::minmax(*a.memory_bytes, *b.memory_bytes);
  return more - less <= more / 8;
}

}  // namespace

bool is_same_kind(const DeviceRecord& a, const DeviceRecord& b) {
  if (a.kind != b.kind || a.arch != b.arch || a.wave_size != b.wave_size) return false;
  return !times_mean_something(a) ||
         (a.name == b.name && may_be_equal(a.compute_units, b.compute_units) &&
          may_be_equal(a.pci_id, b.pci_id) && has_like_memory(a, b));
}

std::string describe_model(const DeviceRecord& device) {
  const std::string arch = is_emulated(device) ? architecture_name(device) : device.arch;
  std::string text = fmt::format("{} ({}, {} lanes", device.name, arch, device.wave_size);
  if (device.compute_units) text += fmt::format(", {} compute units", *device.compute_units);
  if (device.memory_bytes) text += ", " + format_bytes(*device.memory_bytes);
  if (device.pci_id) text += ", PCI " + *device.pci_id;
  return text + ')';
}

std::string arch_option_of(const DeviceRecord& cpu_device) {
  return is_emulated(cpu_device) ? cpu_device.arch : std::string(kHostArch);
}

bool differ_in_route_alone(const DeviceRecord& a, const DeviceRecord& b) {
  return !times_mean_something(a) && !times_mean_something(b) && a.wave_size == b.wave_size &&
         is_emulated(a) != is_emulated(b);
}

void complete_model(DeviceRecord& device, const DeviceRecord& twin) {
  if (!device.compute_units) device.compute_units = twin.compute_units;
  if (!device.memory_bytes) device.memory_bytes = twin.memory_bytes;
  if (!device.pci_id) device.pci_id = twin.pci_id;
}

}  // namespace kbench
