#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kbench/compiler/disk_cache.h"
#include "kbench/core/temporary_folder.h"
#include "kbench/record/uncounted.h"

namespace kbench {

std::string_view stand_in_header(std::string_view name);
std::vector<std::string_view> stand_in_header_names();

namespace build {

// The stand-in's headers as files: in the user's cache, or else for as long as this lives.
class StandInFolder {
 public:
  StandInFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  // A folder to search first, which holds <kbench/precompiled.h> as `command` compiles it. It is
  // made the second time that it is asked for, since it would only delay a lone verdict. Unset
  // until then, and while another process makes it.
  [[nodiscard]] std::optional<std::filesystem::path> precompiled(std::vector<std::string> command,
                                                                 const Uncounted& uncounted) const;

 private:
  std::optional<DiskCache> cache_ = DiskCache::of_user();
  std::optional<TemporaryFolder> temporary_;
  std::filesystem::path path_;
};

}  // namespace build
}  // namespace kbench
