#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace kbench {

// In any case. `extension` is in lower case, with its dot.
bool has_extension(const std::filesystem::path& file, std::string_view extension);

// .hip, .cu, .cpp or .py.
bool has_candidate_extension(const std::filesystem::path& file);

// A missing kernel.hip gives way to a kernel.cu, kernel.cpp or kernel.py.
std::filesystem::path own_kernel(const std::filesystem::path& usual);

// Shares out what `--kernel` arguments hold among the tasks of one run.
class CandidateFinder {
 public:
  // Throws InputError for an argument that does not exist.
  CandidateFinder(std::vector<std::string> arguments, bool only_task);

  // Paths that start as given. A file is taken as it is. A folder's files are all for the run's
  // only task, and otherwise DIR/<id>.* and DIR/<id>/* are. A file with KernelBench's name is for
  // that problem alone. Of these, the .hip files are given, or else the others, in name order.
  // Where a folder has none for `id`, those for `shorter_id` serve.
  std::vector<std::string> find(const std::string& id, const std::filesystem::path& config_path,
                                const std::string& shorter_id = "");

  // Names the files so far that no task took, or is empty. A .hip file is never named.
  [[nodiscard]] std::string passed_over() const;

 private:
  struct Listing {
    std::vector<std::filesystem::path> files;
    // Of those with KernelBench's names, by the problem's number and then by the level.
    std::map<std::string, std::map<std::string, std::vector<std::filesystem::path>>> samples;
  };

  // By stem, each in the order of the extensions above.
  using Namesakes = std::map<std::string, std::vector<std::filesystem::path>>;

  void add_files_named(const std::filesystem::path& stem,
                       std::vector<std::filesystem::path>& files);
  const Listing& listing_of(const std::filesystem::path& folder);
  std::vector<std::filesystem::path> files_for(const std::filesystem::path& folder,
                                               const std::string& id, const std::string& level);

  std::vector<std::string> arguments_;
  bool only_task_;
  std::map<std::filesystem::path, Listing> listings_;
  std::map<std::filesystem::path, Namesakes> namesakes_;
  std::set<std::filesystem::path> seen_, taken_;
};

}  // namespace kbench
