#include "gpu/amd_driver.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <map>
#include <vector>

#include "kbench/core/ascii.h"

namespace kbench {
namespace {

using DriverPath = std::filesystem::path;

std::string first_word_in(const DriverPath& file) {
  std::string word;
  std::ifstream(file) >> word;
  return word;
}

// Entries come and go with their processes, so no error is one.
std::vector<DriverPath> entries_in(const DriverPath& folder) {
  std::vector<DriverPath> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end;
       at.increment(error)) {
    entries.push_back(at->path());
  }
  return entries;
}

bool is_present(const DriverPath& path) { return access(path.c_str(), F_OK) == 0; }

// Empty for a node that is hidden from this process.
std::string address_of_node(const DriverPath& node) {
  std::map<std::string, std::uint64_t> properties;
  std::ifstream file(node / "properties");
  std::string name;
  for (std::uint64_t value = 0; file >> name >> value;) properties[name] = value;
  if (!properties.contains("location_id")) return "";
  const std::uint64_t place = properties["location_id"];
  return fmt::format("{:04x}:{:02x}:{:02x}.{:x}", properties["domain"], place >> 8 & 0xff,
                     place >> 3 & 0x1f, place & 7);
}

bool is_denied(const DriverPath& file) {
  return faccessat(AT_FDCWD, file.c_str(), R_OK | W_OK, AT_EACCESS) != 0 && errno == EACCES;
}

std::string advice_to_join_group(const DriverPath& file) {
  struct stat status {};
  const std::string denied = "this user may not open " + file.string();
  if (stat(file.c_str(), &status) != 0 || status.st_gid == 0) {
    return denied + ", which should belong to the group `render`, with the user in it";
  }
  const group* owner = getgrgid(status.st_gid);
  return fmt::format(
      "{}: run `sudo usermod -aG {} $USER` and log in again, or start the container with "
      "`--group-add {}`",
      denied, owner != nullptr ? owner->gr_name : "render", status.st_gid);
}

}  // namespace

DriverPath AmdDriver::pci_entry(const std::string& address) const {
  return root_ / "sys/bus/pci/devices" / address;
}

// The driver puts a partition's number where the PCI function belongs.
std::string AmdDriver::card_of(const std::string& bus_id) const {
  std::string address = ascii::lower(bus_id);
  if (!address.empty() && !is_present(pci_entry(address) / "drm")) address.back() = '0';
  return address;
}

std::string AmdDriver::pci_id(const std::string& bus_id) const {
  const DriverPath card = pci_entry(card_of(bus_id));
  std::string id;
  for (const char* part : {"vendor", "device", "revision"}) {
    const std::string number = first_word_in(card / part);
    if (!number.starts_with("0x")) return "";
    id += (id.empty() ? "" : ":") + number.substr(2);
  }
  return id;
}

std::set<std::string> AmdDriver::gpu_ids_on(const std::string& card) const {
  std::set<std::string> ids;
  for (const DriverPath& node : entries_in(root_ / "sys/class/kfd/kfd/topology/nodes")) {
    if (card_of(address_of_node(node)) == card) ids.insert(first_word_in(node / "gpu_id"));
  }
  ids.erase("");
  return ids;
}

bool AmdDriver::has_other_users(const std::string& bus_id) const {
  const std::set<std::string> ids = gpu_ids_on(card_of(bus_id));
  const auto is_on_card = [&ids](const DriverPath& queue) {
    return ids.contains(first_word_in(queue / "gpuid"));
  };
  const std::string own_name = first_word_in(root_ / "proc/self/comm");
  int users = 0;
  int kbenches = 0;  // The others among them wait for the lock.
  for (const DriverPath& process : entries_in(root_ / "sys/class/kfd/kfd/proc")) {
    if (std::ranges::none_of(entries_in(process / "queues"), is_on_card)) continue;
    ++users;
    const std::string name = first_word_in(root_ / "proc" / process.filename() / "comm");
    if (!name.empty() && name == own_name) ++kbenches;
  }
  // The list has the host's process ids, so in a container kbench cannot find even itself.
  return users > std::max(kbenches, 1);
}

std::string AmdDriver::access_advice() const {
  if (!is_present(root_ / "sys/class/kfd/kfd")) return "";
  const DriverPath kfd = root_ / "dev/kfd";
  std::vector<DriverPath> nodes = entries_in(root_ / "dev/dri");
  std::erase_if(nodes, [](const DriverPath& node) {
    return !node.filename().string().starts_with("renderD");
  });
  if (is_denied(kfd)) return advice_to_join_group(kfd);
  if (!is_present(kfd) || nodes.empty()) {
    return "AMD's driver is loaded, but its files are not in /dev: start a container with "
           "`--device /dev/kfd --device /dev/dri`";
  }
  return std::ranges::all_of(nodes, is_denied) ? advice_to_join_group(nodes.front()) : "";
}

}  // namespace kbench
