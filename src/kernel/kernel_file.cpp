#include "kbench/kernel/kernel_file.h"

#include <fmt/format.h>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "forms.h"
#include "include_inliner.h"
#include "kbench/core/ascii.h"
#include "kbench/core/files.h"
#include "kbench/core/limits.h"
#include "kbench/core/tensor.h"
#include "pasted/fences.h"
#include "pasted/spaces.h"

namespace kbench {
namespace {

void check_launch_count(const KernelFile& file) {
  std::size_t launches = 0;
  for (const Pragma& pragma : file.pragmas) {
    if (pragma.as<LaunchPragma>() != nullptr && ++launches > limits::kLaunches) {
      throw InputError(pragma.where, fmt::format("more than {} launches", limits::kLaunches));
    }
  }
  if (launches == 0) {
    throw InputError({file.path, 1},
                     "the file declares no launch. Add one such as `#pragma kbench launch "
                     "my_kernel<<<cdiv(numel(x), 256), 256>>>(x, out, numel(x))`; see "
                     "docs/guide/kernels.md. Or make it an extension (PYBIND11_MODULE or "
                     "TORCH_LIBRARY), a launcher (an extern \"C\" host function) or a module "
                     "(class ModelNew, in Python)");
  }
}

std::string decoded_source(std::string_view bytes, const std::string& path) {
  if (bytes.size() > limits::kSourceBytes) {
    throw InputError({path}, fmt::format("the file is larger than the limit of {}",
                                         format_bytes(limits::kSourceBytes)));
  }
  return decode_text(bytes, path);
}

KernelFile joined_file(SourceFiles& sources, HostCode host_code) {
  KernelFile file = inline_includes(sources, host_code);
  file.path = sources.all().front().name;
  file.include_folders = sources.folders_for_compiler();
  for (const SourceFile& source : sources.all()) {
    if (!file.texts.empty()) file.includes.push_back(source.path);
    file.texts.emplace(source.name, source.text);
  }
  return file;
}

// The C++ files beside a module that its strings name, with their headers. `load` may ask for them,
// so they are watched, and sent to another machine with it.
void add_named_sources(KernelFile& module, const std::vector<std::string>& include_folders,
                       FileSource& files) {
  const std::filesystem::path folder = std::filesystem::path(module.path).parent_path();
  std::set<std::string> names;
  boost::split(names, module.source, boost::is_any_of("\"'\n"));
  for (const std::string& name : names) {
    const std::string lower = ascii::lower(name);
    const auto ends_with = [&](std::string_view end) { return lower.ends_with(end); };
    if (std::ranges::none_of(std::array{".cu", ".hip", ".cpp", ".cc"}, ends_with)) continue;
    const std::string path = folder / std::filesystem::path(name).relative_path();
    if (!files.status(path).is_regular) continue;
    module.includes.emplace_back(path);
    try {
      const KernelFile unit =
          parse_source_unit(files.bytes(path, limits::kSourceBytes), path, include_folders, files);
      module.includes.insert(module.includes.end(), unit.includes.begin(), unit.includes.end());
    } catch (const InputError&) {
      continue;  // It is reported if the module builds that file.
    }
  }
}

}  // namespace

std::string_view to_string(CandidateForm form) {
  constexpr std::array kNames{"pragmas", "extension", "launcher", "module"};
  return kNames.at(static_cast<std::size_t>(form));
}

KernelFile parse_kernel_file(std::string_view bytes, const std::string& path,
                             const std::vector<std::string>& include_folders) {
  FileSource files;
  return parse_kernel_file(bytes, path, include_folders, files);
}

KernelFile parse_kernel_file(std::string_view bytes, const std::string& path,
                             const std::vector<std::string>& include_folders, FileSource& files) {
  const std::string text = code_of_reply(decoded_source(bytes, path), path);
  if (is_python_module(text, path)) {
    const std::string code = python_with_plain_spaces(text);
    KernelFile module{
        .path = path, .form = CandidateForm::module, .source = code, .texts = {{path, code}}};
    add_named_sources(module, include_folders, files);
    return module;
  }
  SourceFiles sources(path, text, include_folders, files);
  if (!has_launch_pragma(sources.all().front().scanned)) {
    KernelFile file = joined_file(sources, HostCode::allowed);
    const bool header_has_launch = std::ranges::any_of(
        file.pragmas, [](const Pragma& pragma) { return pragma.as<LaunchPragma>() != nullptr; });
    if (const auto form = header_has_launch ? std::nullopt : hosted_form(file)) {
      file.form = *form;
      return file;
    }
  }
  KernelFile file = joined_file(sources, HostCode::refused);
  check_launch_count(file);
  return file;
}

KernelFile parse_source_unit(std::string_view bytes, const std::string& path,
                             const std::vector<std::string>& include_folders, FileSource& files) {
  SourceFiles sources(path, decoded_source(bytes, path), include_folders, files);
  KernelFile file = joined_file(sources, HostCode::allowed);
  file.form = CandidateForm::extension;
  return file;
}

std::string source_line(const KernelFile& file, const Location& where) {
  const auto found = file.texts.find(where.file);
  if (found == file.texts.end() || where.line < 1) return "";
  std::string_view text = found->second;
  for (int line = 1; line < where.line && !text.empty(); ++line) {
    text.remove_prefix(text.find('\n') + 1);
  }
  return std::string(text.substr(0, text.find('\n')));
}

}  // namespace kbench
