#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

namespace kbench {

// All that was learnt about one path.
struct FileCopy {
  bool exists = false;
  bool is_regular = false;
  std::string real_path;             // The same however the path is spelled.
  std::optional<std::string> bytes;  // Unset until they are asked for.
  std::string error;                 // Why they could not be read.
};

using FileCopies = std::map<std::string, FileCopy>;  // By the path as it was spelled.

// Files as they were at one moment.
struct FileSnapshot {
  FileCopies copies;
  bool is_foreign = false;  // They are another machine's, so this one's disk adds nothing to them.
};

// Where tasks and kernels are read from. It keeps a copy of each answer, so that another machine
// can load the same files under the same paths, with the same messages.
class FileSource {
 public:
  // Answers from the copies alone if there are any, and else from this machine's files.
  explicit FileSource(std::optional<FileCopies> copies = std::nullopt)
      : reads_disk_(!copies), copies_(std::move(copies).value_or(FileCopies{})) {}
  explicit FileSource(FileSnapshot snapshot)
      : reads_disk_(!snapshot.is_foreign), copies_(std::move(snapshot.copies)) {}

  const FileCopy& status(const std::string& path) { return copy_of(path); }
  // As read_bytes() and read_text().
  const std::string& bytes(const std::string& path, std::size_t limit);
  std::string text(const std::string& path, std::size_t limit);

  [[nodiscard]] const FileCopies& copies() const { return copies_; }

 private:
  FileCopy& copy_of(const std::string& path);

  bool reads_disk_;
  FileCopies copies_;
};

}  // namespace kbench
