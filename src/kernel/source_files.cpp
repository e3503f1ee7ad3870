#include "source_files.h"

#include <algorithm>

#include "conditionals.h"
#include "kbench/core/limits.h"
#include "kbench/kernel/code_tokens.h"
#include "pasted/spaces.h"

namespace kbench {
namespace {

// Drops the spaces after a line's backslash, which not every compiler takes, and the backslash that
// would continue the last line into the next file.
std::string with_plain_continuations(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    const std::size_t last = line.find_last_not_of(" \t");
    const bool has_backslash = last != std::string_view::npos && line[last] == '\\';
    plain.append(has_backslash ? line.substr(0, text.empty() ? last : last + 1) : line) += '\n';
  }
  return plain;
}

std::string_view find_guard(const ScannedText& scanned) {
  std::vector<const LogicalLine*> lines;
  for (const LogicalLine& line : scanned.lines()) {
    if (!line.tokens.empty() && !is_pragma_once(line)) lines.push_back(&line);
  }
  if (lines.size() < 3) return "";
  const std::string_view macro = undefined_macro(*lines[0]);
  if (lines[1]->directive() != "define" || lines[1]->word(2) != macro) return "";
  int depth = 0;
  for (const LogicalLine* line : lines) {
    if (opens_conditional(*line)) ++depth;
    if (depth == 1 && is_alternative(*line)) break;
    if (line->directive() == "endif" && --depth == 0) return line == lines.back() ? macro : "";
  }
  return "";
}

}  // namespace

bool is_pragma_once(const LogicalLine& line) {
  return line.directive() == "pragma" && line.word(2) == "once";
}

SourceFile::SourceFile(std::filesystem::path found_at, std::string shown_as,
                       std::string_view decoded)
    : path(std::move(found_at)),
      name(std::move(shown_as)),
      text(with_plain_continuations(cpp_with_plain_spaces(decoded))),
      scanned(text),
      has_pragma_once(std::ranges::any_of(scanned.lines(), is_pragma_once)),
      guard(find_guard(scanned)) {
  if (const std::optional<Token>& open = scanned.left_open()) {
    throw InputError({name, open->line}, open->text[0] == '/' ? "this comment never ends"
                                                              : "this raw string never ends");
  }
}

bool HeaderName::is_standard() const {
  constexpr std::string_view kNames =
      " assert.h float.h inttypes.h limits.h math.h stdbool.h stddef.h stdint.h stdio.h stdlib.h"
      " string.h cassert cfloat cinttypes climits cmath cstddef cstdint cstdio cstdlib cstring"
      " algorithm array limits type_traits utility hip_runtime.h hip_fp16.h hip_bf16.h"
      " hip_bfloat16.h cuda.h cuda_runtime.h cuda_fp16.h cuda_bf16.h ";
  return text.starts_with("hip/") || kNames.find(" " + text + " ") != std::string_view::npos;
}

bool HeaderName::is_device_library() const {
  const std::string_view folder = std::string_view(text).substr(0, text.find('/') + 1);
  return is_among(folder, {"ck/", "ck_tile/", "rocwmma/", "rocprim/", "hipcub/", "hiprand/",
                           "rocrand/", "cub/", "thrust/", "cutlass/", "cute/"});
}

bool HeaderName::is_torch() const {
  const std::string_view folder = std::string_view(text).substr(0, text.find('/') + 1);
  return is_among(folder, {"torch/", "ATen/", "c10/", "THC/", "pybind11/"}) ||
         text.starts_with("Python.h");
}

SourceFiles::SourceFiles(const std::string& path, std::string_view text,
                         const std::vector<std::string>& include_folders, FileSource& source)
    : source_(source), include_folders_(include_folders), folders_for_compiler_(include_folders) {
  by_path_[source_.status(path).real_path] = &files_.emplace_back(path, path, text);
}

const SourceFile* SourceFiles::find(const HeaderName& header, const SourceFile& includer,
                                    const Location& where) {
  if (header.quoted) {
    const std::filesystem::path folder = includer.path.parent_path();
    if (has_library_of(header, folder)) {
      const std::string beside = folder / ".";
      if (std::ranges::count(folders_for_compiler_, beside) == 0)
        folders_for_compiler_.insert(folders_for_compiler_.begin(), beside);
      return nullptr;
    }
    if (const auto* file = open(folder / header.text, where)) return file;
  }
  // An include folder may be a whole SDK, whose own HIP headers no run-time compiler can take.
  if (header.is_standard()) return nullptr;
  for (const std::filesystem::path folder : include_folders_) {
    if (has_library_of(header, folder)) return nullptr;
    if (const auto* file = open(folder / header.text, where)) return file;
  }
  return nullptr;
}

// A folder called ck may be the user's own, so the library's main header must be in it.
bool SourceFiles::has_library_of(const HeaderName& header, const std::filesystem::path& folder) {
  for (const std::string_view main :
       Words{"ck/ck.hpp", "ck_tile/core.hpp", "rocwmma/rocwmma.hpp", "rocprim/rocprim.hpp",
             "hipcub/hipcub.hpp", "hiprand/hiprand.h", "rocrand/rocrand.h"}) {
    if (header.text.starts_with(main.substr(0, main.find('/') + 1)))
      return source_.status(folder / main).is_regular;
  }
  return false;
}

const SourceFile* SourceFiles::open(const std::filesystem::path& path, const Location& where) {
  if (const auto known = by_path_.find(path); known != by_path_.end()) return known->second;
  const FileCopy& status = source_.status(path);
  if (!status.is_regular) return by_path_[path] = nullptr;

  const SourceFile*& file = by_path_[status.real_path];
  if (file == nullptr) {
    std::string text;
    try {
      text = source_.text(path, limits::kSourceBytes);
    } catch (const InputError& error) {
      throw InputError(where, std::string("cannot include ") + error.what());
    }
    file = &files_.emplace_back(path, path.lexically_normal(), text);
  }
  return by_path_[path] = file;
}

}  // namespace kbench
