#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "kbench/kernel/pragma.h"

namespace kbench {

class FileSource;

// What the source's tokens tell about its names, without a compiler.
struct SourceNames {
  using Set = std::set<std::string, std::less<>>;
  Set mentioned;
  Set unconditional;           // Mentioned outside every #if.
  Set constants;               // Those that look like constants outside any function or class.
  Set macros;                  // In a #define or #undef.
  bool pastes_tokens = false;  // If so, a name may exist that is mentioned nowhere.
};

// How a candidate says what to launch.
enum class CandidateForm { pragmas, extension, launcher, module };
std::string_view to_string(CandidateForm form);

struct KernelFile {
  std::string path;
  CandidateForm form = CandidateForm::pragmas;  // Of a module, `source` is its Python.
  // Self-contained: quoted includes are inlined, kbench's pragmas are blanked, and #line marks keep
  // each line's own file and number.
  std::string source;
  std::vector<Pragma> pragmas;  // In file order.
  std::vector<std::filesystem::path> includes;
  // Where a compiler finds AMD's libraries, which are too large to inline.
  std::vector<std::string> include_folders;
  SourceNames names;
  std::map<std::string, std::string> texts;  // Of the file and its includes, by Location::file.
};

// Parses a kernel file's bytes, however they were saved, and reads its quoted includes.
// Throws InputError, with the file and line, for what makes it a compile_error.
KernelFile parse_kernel_file(std::string_view bytes, const std::string& path,
                             const std::vector<std::string>& include_folders);
KernelFile parse_kernel_file(std::string_view bytes, const std::string& path,
                             const std::vector<std::string>& include_folders, FileSource& files);

// The same for one of the C++ sources of a module, which need fit no form.
KernelFile parse_source_unit(std::string_view bytes, const std::string& path,
                             const std::vector<std::string>& include_folders, FileSource& files);

// The user's text on that line, or nothing if the place is not in these files.
std::string source_line(const KernelFile& file, const Location& where);

}  // namespace kbench
