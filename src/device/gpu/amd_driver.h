#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace kbench {

// What AMD's kernel driver shows in /sys and /dev. What cannot be read counts as absent.
class AmdDriver {
 public:
  explicit AmdDriver(std::filesystem::path root = "/") : root_(std::move(root)) {}

  // The PCI address of the card that a device of the runtime is on, or is a partition of.
  [[nodiscard]] std::string card_of(const std::string& bus_id) const;
  // "1002:74a1:00": its vendor, device and revision. Empty if they are unknown.
  [[nodiscard]] std::string pci_id(const std::string& bus_id) const;
  // Whether a program other than kbench has a queue on any part of that card. The caller has one.
  [[nodiscard]] bool has_other_users(const std::string& bus_id) const;
  // Why this user cannot reach the GPUs, and the remedy. Empty if nothing is seen to be in the way.
  [[nodiscard]] std::string access_advice() const;

 private:
  [[nodiscard]] std::filesystem::path pci_entry(const std::string& address) const;
  [[nodiscard]] std::set<std::string> gpu_ids_on(const std::string& card) const;

  std::filesystem::path root_;
};

}  // namespace kbench
