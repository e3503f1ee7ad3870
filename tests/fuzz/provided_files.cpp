// Stands in for src/core/files.cpp, so that a path in fuzzed input never opens a real file.
#include <map>

#include "fuzz/provided_files.h"
#include "kbench/core/error.h"
#include "kbench/core/files.h"
#include "support/scratch_folder.h"

namespace kbench {
namespace {

std::map<std::string, std::string>& provided_files() {
  static std::map<std::string, std::string> files;
  return files;
}

}  // namespace

std::string fuzz::provide_file(const std::string& name, std::string_view bytes) {
  static const test::ScratchFolder folder;
  std::string path = folder.path() / name;
  // The parsers ask the file system whether it exists.
  if (provided_files().insert_or_assign(path, std::string(bytes)).second) folder.write(name, "");
  return path;
}

std::string read_bytes(const std::filesystem::path& path, std::size_t /*limit*/) {
  const auto found = provided_files().find(path.lexically_normal());
  if (found == provided_files().end()) throw InputError({path}, "no such file");
  return found->second;
}

std::string read_text(const std::filesystem::path& path, std::size_t limit) {
  return decode_text(read_bytes(path, limit), path);
}

}  // namespace kbench
