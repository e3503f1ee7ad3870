#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "kbench/core/error.h"
#include "kbench/core/file_source.h"
#include "kbench/kernel/scanner.h"

namespace kbench {

struct SourceFile {
  // Throws InputError for a comment or raw string that does not end.
  SourceFile(std::filesystem::path found_at, std::string shown_as, std::string_view decoded);

  std::filesystem::path path;
  std::string name;  // In messages and #line marks.
  std::string text;
  ScannedText scanned;
  bool has_pragma_once = false;
  std::string_view guard;  // The macro of an #ifndef that encloses the whole file.
};

struct HeaderName {
  std::string text;
  bool quoted = false;

  // One that the compiler or kbench supplies.
  [[nodiscard]] bool is_standard() const;
  // One of a vendor's, which the machine need not have for the file to be right.
  [[nodiscard]] bool is_device_library() const;
  [[nodiscard]] bool is_torch() const;
};

bool is_pragma_once(const LogicalLine& line);

// A kernel file and the headers found so far, each read once however its path is spelled.
class SourceFiles {
 public:
  SourceFiles(const std::string& path, std::string_view text,
              const std::vector<std::string>& include_folders, FileSource& source);

  // Null if there is none, or it is part of one of AMD's libraries. Throws InputError at `where`
  // for a header that cannot be read.
  const SourceFile* find(const HeaderName& header, const SourceFile& includer,
                         const Location& where);

  // The kernel file comes first.
  [[nodiscard]] const std::deque<SourceFile>& all() const { return files_; }

  [[nodiscard]] const std::vector<std::string>& folders_for_compiler() const {
    return folders_for_compiler_;
  }

 private:
  bool has_library_of(const HeaderName& header, const std::filesystem::path& folder);
  const SourceFile* open(const std::filesystem::path& path, const Location& where);

  FileSource& source_;
  std::vector<std::string> include_folders_;
  std::vector<std::string> folders_for_compiler_;  // With those of includers that hold a library.
  std::deque<SourceFile> files_;
  std::map<std::string, const SourceFile*> by_path_;  // Both as spelled and canonical.
};

}  // namespace kbench
