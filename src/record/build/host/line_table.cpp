#include "line_table.h"

#include <fmt/format.h>

#include <cstdio>
#include <sstream>
#include <utility>

namespace kbench::build {

std::string with_line_labels(std::string_view assembly, const ScannedText& source,
                             std::vector<std::string>& files) {
  std::map<int, std::size_t> users_files;  // By the assembly's number.
  std::pair<std::size_t, int> last{0, -1};
  std::string labelled;
  std::istringstream lines{std::string(assembly)};
  for (std::string line; std::getline(lines, line);) {
    int number = 0;
    int row = 0;
    if (std::sscanf(line.c_str(), "\t.loc %d %d", &number, &row) == 2) {
      const auto file = users_files.find(number);
      const auto place =
          file == users_files.end() ? decltype(last){} : std::pair(file->second, row);
      if (std::exchange(last, place) == place) continue;
      labelled +=
          fmt::format("kbench_line.{}.{}.{}:\n", place.first, place.second, labelled.size());
      continue;
    }
    if (std::sscanf(line.c_str(), "\t.file %d", &number) == 1 && line.ends_with('"')) {
      const std::string name = literal_content(line.substr(line.find('"')));
      if (source.has_file(name)) {
        users_files[number] = files.size();
        files.push_back(name);
      }
    }
    // The linker may drop or move the function before this one.
    if (line.ends_with("@function")) last.second = -1;
    labelled.append(line) += '\n';
  }
  return labelled;
}

std::map<std::uint64_t, Location> read_line_labels(const ElfFile& library,
                                                   const std::vector<std::string>& files) {
  std::map<std::uint64_t, Location> lines;
  for (const ElfFile::Symbol& symbol : library.symbols()) {
    std::size_t file = 0;
    int line = 0;
    if (std::sscanf(std::string(symbol.name).c_str(), "kbench_line.%zu.%d", &file, &line) != 2)
      continue;
    lines[symbol.st_value] =
        line > 0 && file < files.size() ? Location{files[file], line} : Location{};
  }
  return lines;
}

}  // namespace kbench::build
