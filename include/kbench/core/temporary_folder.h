#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "kbench/core/error.h"

namespace kbench {

// A new folder in `parent`, whose name starts with `prefix`. It goes with this object.
class TemporaryFolder {
 public:
  TemporaryFolder(const std::filesystem::path& parent, const std::string& prefix) {
    std::string pattern = std::filesystem::absolute(parent) / (prefix + "XXXXXX");
    if (mkdtemp(pattern.data()) == nullptr) throw_system_error("write in " + parent.string());
    path_ = pattern;
  }
  // In the usual place, or in /tmp if TMPDIR names no folder.
  explicit TemporaryFolder(const std::string& prefix) : TemporaryFolder(usual_parent(), prefix) {}
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  static std::filesystem::path usual_parent() {
    std::error_code error;
    std::filesystem::path parent = std::filesystem::temp_directory_path(error);
    return error ? "/tmp" : parent;
  }

  std::filesystem::path path_;
};

}  // namespace kbench
