#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "kbench/core/error.h"

namespace kbench {

// An output would replace an input, or another output. Nothing may be written to it.
class OutputClash : public InputError {
 public:
  using InputError::InputError;
};

// The same however the path is spelled, whether or not the file exists.
std::filesystem::path resolved_path(const std::filesystem::path& path);

// The files that one command reads and writes, through whatever links. Claim the inputs first: an
// output throws OutputClash if its place is taken. An empty path claims nothing.
class FileClaims {
 public:
  // `what` ends a sentence, as "the run config" does.
  void reads(const std::string& path, const std::string& what);
  // A file from --json, or a folder from --output.
  void reads_run(const std::string& path, const std::string& what);

  // "-" is standard output.
  void writes(const std::string& path, const std::string& flag);
  void writes_into(const std::string& folder, const std::string& flag);
  void writes_run(const std::string& folder, const std::string& flag);

 private:
  std::set<std::string> spellings_;
  // Each of these gives a place's user.
  std::map<std::string, std::string> files_;
  std::map<std::filesystem::path, std::string> folders_;
  std::map<std::filesystem::path, std::string> runs_;
};

}  // namespace kbench
