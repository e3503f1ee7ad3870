#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace kbench {

// A bounded store of bytes by key, which any number of processes may share and anyone may delete.
// It never throws: what cannot be read whole is a miss, and what cannot be written is dropped.
class DiskCache {
 public:
  DiskCache(std::filesystem::path folder, std::uintmax_t most_bytes)
      : folder_(std::move(folder)), most_bytes_(most_bytes) {}

  // $XDG_CACHE_HOME/kbench, of KBENCH_CACHE_MB. Unset if that is 0, or there is no home.
  static std::optional<DiskCache> of_user();

  // What is not an entry may lie below it too, in a folder whose name is longer than two letters.
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] std::uintmax_t most_bytes() const { return most_bytes_; }

  // A key is a SHA-256 in hexadecimal.
  [[nodiscard]] std::optional<std::string> find(const std::string& key) const;
  void store(const std::string& key, std::string_view bytes) const;

 private:
  [[nodiscard]] std::filesystem::path path_of(const std::string& key) const;

  std::filesystem::path folder_;
  std::uintmax_t most_bytes_;
};

}  // namespace kbench
