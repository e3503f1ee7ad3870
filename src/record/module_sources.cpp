#include "module_sources.h"

#include <algorithm>

#include "kbench/core/limits.h"
#include "steps/call_record.h"

namespace kbench {

SourceUnit ModuleSources::read_unit(const Json& source,
                                    const std::vector<std::string>& include_folders) {
  std::string name = source.value("path", "");
  std::string text;
  if (name.empty()) {
    text = source.at("text");
    std::vector<int> lines;
    for (const Json& line : source.at("lines")) {
      lines.push_back(line.is_null() ? 0 : static_cast<int>(count_in(line, INT32_MAX)));
    }
    name = strings_.add(std::move(lines));
  } else {
    // On another machine, or from another folder, only the files that the module names are there.
    for (const std::filesystem::path& named : order_.file.includes) {
      const bool is_same_name = named.filename() == std::filesystem::path(name).filename();
      const FileCopy& asked = order_.files.status(name);
      // The spelling of `named` gives the text as it was when the run began.
      const bool is_same_file = asked.real_path == order_.files.status(named).real_path;
      if (is_same_file || (is_same_name && !asked.exists)) name = named;
    }
    text = order_.files.bytes(name, limits::kSourceBytes);
  }
  KernelFile unit = parse_source_unit(text, name, include_folders, order_.files);
  return {std::move(unit.source), source.at("device"), std::move(unit.include_folders)};
}

ExtensionSource ModuleSources::read(const Json& request) {
  ExtensionSource source{.name = request.at("name"), .defines = order_.defines};
  source.defines.merge(request.value("defines", Defines()));
  source.options = request.value("options", std::vector<std::string>());

  auto folders = request.value("includes", std::vector<std::string>());
  folders.push_back(std::filesystem::path(order_.file.path).parent_path());
  folders.insert(folders.end(), order_.include_folders.begin(), order_.include_folders.end());
  for (const Json& one : request.at("sources")) source.units.push_back(read_unit(one, folders));
  if (std::ranges::count_if(source.units, &SourceUnit::may_have_device_code) > 1) {
    throw cannot_record({order_.file.path}, "an extension with several files of device code");
  }
  return source;
}

Diagnostic ModuleSources::traced(Diagnostic diagnostic) const {
  diagnostic.message = strings_.traced(diagnostic.message);
  if (!strings_.lines.contains(diagnostic.where.file)) return diagnostic;
  Location where = strings_.traced(diagnostic.where);
  const std::string line = source_line(order_.file, where);
  // Escapes and formatting may have moved the text within its line, or changed it.
  const std::size_t start = line.find(diagnostic.source_line);
  if (start != std::string::npos && !diagnostic.source_line.empty() &&
      diagnostic.where.column > 0) {
    where.column = diagnostic.where.column + static_cast<int>(start);
  }
  return {where, diagnostic.severity, diagnostic.message, line};
}

}  // namespace kbench
