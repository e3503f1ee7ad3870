#include "kbench/task/candidates.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <optional>

#include "folders.h"
#include "kbench/core/ascii.h"

namespace kbench {
namespace {

namespace fs = std::filesystem;

constexpr std::array kCandidateExtensions{".hip", ".cu", ".cpp", ".py"};
constexpr std::size_t kMostNamed = 8;

struct SampleName {
  std::string level;
  std::string problem;
};

std::optional<SampleName> sample_name(const fs::path& file) {
  std::array<char, 8> level{}, problem{};
  int end = 0;
  const std::string stem = file.stem();
  std::sscanf(stem.c_str(), "level_%7[0-9]_problem_%7[0-9]_sample_%*[0-9]_kernel%n", level.data(),
              problem.data(), &end);
  if (end == 0 || static_cast<std::size_t>(end) != stem.size()) return std::nullopt;
  return SampleName{level.data(), problem.data()};
}

// The "19" of "19_ReLU", or nothing.
std::string problem_number(const std::string& name) {
  const std::size_t end = name.find_first_not_of("0123456789");
  return end != std::string::npos && name[end] == '_' ? name.substr(0, end) : "";
}

bool is_anothers_sample(const fs::path& file, const std::string& id, const std::string& level) {
  const std::optional<SampleName> name = sample_name(file);
  return name && (name->problem != problem_number(fs::path(id).filename()) ||
                  (!level.empty() && name->level != level));
}

bool is_hip(const fs::path& file) { return has_extension(file, ".hip"); }

// A sample counts even if it is no module, since that is a result.
bool is_other_python(const fs::path& file) {
  return has_extension(file, ".py") && !sample_name(file) &&
         !folders::mentions(file, "ModelNew").value_or(true);
}

// Past the last for a file of another kind.
std::size_t extension_rank(const fs::path& file) {
  return std::ranges::find(kCandidateExtensions, ascii::lower(file.extension().native())) -
         kCandidateExtensions.begin();
}

std::map<std::string, std::vector<fs::path>> candidates_by_stem(const fs::path& folder) {
  std::map<std::string, std::vector<fs::path>> found;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / ".", ignored)) {
    const fs::path file = folder / entry.path().filename();
    if (has_candidate_extension(file) && !folders::is_folder(file))
      found[file.stem()].push_back(file);
  }
  for (auto& namesakes : found) {
    // Lower case comes first.
    std::sort(namesakes.second.begin(), namesakes.second.end(),
              [](const fs::path& a, const fs::path& b) {
                return std::pair(extension_rank(a), b) < std::pair(extension_rank(b), a);
              });
  }
  return found;
}

}  // namespace

bool has_extension(const fs::path& file, std::string_view extension) {
  return ascii::lower(file.extension().native()) == extension;
}

bool has_candidate_extension(const fs::path& file) {
  return extension_rank(file) < kCandidateExtensions.size();
}

fs::path own_kernel(const fs::path& usual) {
  if (usual.filename() != "kernel.hip") return usual;
  const std::vector<fs::path> files = candidates_by_stem(usual.parent_path())["kernel"];
  return files.empty() ? usual : files.front();
}

CandidateFinder::CandidateFinder(std::vector<std::string> arguments, bool only_task)
    : arguments_(std::move(arguments)), only_task_(only_task) {
  for (const std::string& argument : arguments_) folders::require_present(argument);
}

void CandidateFinder::add_files_named(const fs::path& stem, std::vector<fs::path>& files) {
  const auto [place, is_new] = namesakes_.try_emplace(stem.parent_path());
  if (is_new) place->second = candidates_by_stem(stem.parent_path());
  std::ranges::copy(place->second[stem.filename()], std::back_inserter(files));
}

const CandidateFinder::Listing& CandidateFinder::listing_of(const fs::path& folder) {
  const auto [place, is_new] = listings_.try_emplace(folder);
  Listing& listing = place->second;
  if (!is_new || !folders::is_folder(folder)) return listing;
  for (const fs::path& entry : folders::visible_entries(folder)) {
    if (!has_candidate_extension(entry) || folders::is_folder(entry)) continue;
    listing.files.push_back(entry);
    seen_.insert(entry);
    if (const auto name = sample_name(entry))
      listing.samples[name->problem][name->level].push_back(entry);
  }
  return listing;
}

std::vector<fs::path> CandidateFinder::files_for(const fs::path& folder, const std::string& id,
                                                 const std::string& level) {
  const std::string name = fs::path(id).filename();
  const std::string number = problem_number(name);
  const Listing& listing = listing_of(folder);
  std::vector<fs::path> files;
  if (only_task_) {
    files = listing.files;
    if (!number.empty()) std::erase_if(files, sample_name);
  } else {
    add_files_named(folder / id, files);
    if (!number.empty() && name != id) add_files_named(folder / name, files);
    std::ranges::copy(listing_of(folder / id).files, std::back_inserter(files));
  }
  const auto levels = listing.samples.find(number);
  if (levels == listing.samples.end()) return files;
  for (const auto& [their_level, samples] : levels->second) {
    if (level.empty() ? levels->second.size() == 1 : level == their_level)
      std::ranges::copy(samples, std::back_inserter(files));
  }
  return files;
}

std::vector<std::string> CandidateFinder::find(const std::string& id, const fs::path& config_path,
                                               const std::string& shorter_id) {
  const std::string level = folders::level_above(config_path.parent_path());
  std::vector<std::string> kernels;
  for (const std::string& argument : arguments_) {
    std::vector<fs::path> files{argument};
    if (!only_task_ && is_anothers_sample(argument, id, level)) {
      seen_.insert(argument);
      continue;
    }
    if (folders::is_folder(argument)) {
      files = files_for(argument, id, level);
      if (files.empty() && !shorter_id.empty()) files = files_for(argument, shorter_id, level);
      seen_.insert(files.begin(), files.end());
      const bool has_hip = std::ranges::any_of(files, is_hip);
      std::erase_if(files, [has_hip](const fs::path& file) {
        return has_hip ? !is_hip(file) : is_other_python(file);
      });
    }
    taken_.insert(files.begin(), files.end());
    kernels.insert(kernels.end(), files.begin(), files.end());
  }
  return kernels;
}

std::string CandidateFinder::passed_over() const {
  std::vector<std::string> names;
  for (const fs::path& file : seen_) {
    if (!is_hip(file) && file.filename() != "reference.py" && !taken_.contains(file))
      names.push_back(file);
  }
  if (names.empty()) return "";
  const std::size_t more = names.size() - std::min(names.size(), kMostNamed);
  names.resize(names.size() - more);
  return fmt::format("--kernel passed over {}{}", fmt::join(names, ", "),
                     more > 0 ? fmt::format(" and {} more", more) : "");
}

}  // namespace kbench
