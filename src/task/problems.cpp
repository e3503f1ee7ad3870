#include "kbench/task/problems.h"

#include <algorithm>
#include <set>
#include <sstream>

#include "folders.h"
#include "kbench/core/ascii.h"
#include "kbench/core/error.h"
#include "kbench/core/files.h"
#include "kbench/core/limits.h"
#include "kbench/task/candidates.h"
#include "kbench/task/discovery.h"
#include "problem_sets.h"

namespace kbench {
namespace {

namespace fs = std::filesystem;

// Where an AgentKernelArena task keeps its module, and the same as a function.
constexpr const char* kArenaModuleFolder = "pytorch_code_module";
constexpr const char* kArenaFunctionFolder = "pytorch_code_functional";

// The visible files with that extension, if there is such a folder.
std::vector<fs::path> files_in(const fs::path& folder, const char* extension) {
  if (!folders::is_folder(folder)) return {};
  std::vector<fs::path> files = folders::visible_entries(folder);
  std::erase_if(files, [&](const fs::path& file) { return !has_extension(file, extension); });
  return files;
}

// A folder's other Python files are never run, unless a problem imports them. One that cannot be
// read counts, so that it is reported.
bool looks_like_problem(const fs::path& file) {
  if (has_extension(file, ".json")) return problem_sets::problem_with(file) == file;
  return has_extension(file, ".py") && folders::mentions(file, "get_inputs").value_or(true);
}

std::optional<fs::path> arena_module(const fs::path& folder) {
  if (!folders::is_present(folder / kTaskConfigName)) return std::nullopt;
  const std::vector<fs::path> files = files_in(folder / kArenaModuleFolder, ".py");
  const auto found = std::find_if(files.begin(), files.end(), looks_like_problem);
  return found == files.end() ? std::nullopt : std::optional(*found);
}

// `above` holds the real paths of the folders that lead here, which a link may return to.
void collect_sources(const fs::path& folder, const fs::path& name, std::vector<fs::path> above,
                     std::vector<ImportSource>& sources) {
  const fs::path real = fs::canonical(folder);
  if (std::find(above.begin(), above.end(), real) != above.end()) return;
  above.push_back(real);
  for (const auto& file : {arena_module(folder), problem_sets::problem_in(folder)}) {
    if (file) return sources.push_back({*file, name.empty() ? real.filename() : name});
  }
  for (const fs::path& entry : folders::visible_entries(folder)) {
    if (folders::is_folder(entry)) {
      collect_sources(entry, name / entry.filename(), above, sources);
    } else if (looks_like_problem(entry)) {
      sources.push_back({entry, name / entry.stem()});
    }
  }
}

// The AgentKernelArena task whose module this is.
std::optional<fs::path> arena_folder(const fs::path& file) {
  const fs::path module_folder = fs::absolute(file).lexically_normal().parent_path();
  if (module_folder.filename() != kArenaModuleFolder) return std::nullopt;
  return (file.parent_path() / "..").lexically_normal();
}

// More than it imports, which does no harm: every word of a line that has `import`.
std::set<std::string> words_of_imports(const fs::path& file) try {
  std::set<std::string> words;
  std::istringstream lines(read_text(file, limits::kSourceBytes));
  for (std::string line; std::getline(lines, line);) {
    if (line.find("import") == std::string::npos) continue;
    std::ranges::replace_if(line, std::not_fn(ascii::is_word), ' ');
    std::istringstream parts(line);
    for (std::string word; parts >> word;) words.insert(word);
  }
  return words;
} catch (const InputError&) {
  return {};
}

// A package's modules are found by the words that follow its name, so only those in use count.
void add_imported(const fs::path& folder, const std::set<std::string>& words,
                  std::set<fs::path>& seen, std::vector<fs::path>& files) {
  for (const std::string& word : words) {
    std::error_code error;
    for (const fs::path& file : {folder / (word + ".py"), folder / word / "__init__.py"}) {
      const fs::path real = fs::canonical(file, error);
      if (!error && fs::is_regular_file(real, error) && seen.insert(real).second)
        files.push_back(file);
    }
    if (!fs::is_directory(folder / word, error)) continue;
    std::set<std::string> rest = words;
    rest.erase(word);
    add_imported(folder / word, rest, seen, files);
  }
}

}  // namespace

std::vector<ImportSource> find_import_sources(const fs::path& path) {
  std::error_code ignored;
  if (!fs::exists(path, ignored)) throw InputError({path}, "there is no such file or folder");
  std::vector<ImportSource> sources;
  if (fs::is_directory(path, ignored)) {
    collect_sources(path, "", {}, sources);
  } else if (path.filename() == kTaskConfigName) {
    collect_sources(path.has_parent_path() ? path.parent_path() : ".", "", {}, sources);
  } else if (has_extension(path, ".hip") || has_extension(path, ".cu")) {
    throw InputError({path},
                     "this is a kernel, and `import` takes PyTorch problems. To judge it, pass it "
                     "to `kbench run PROBLEM.py --kernel`");
  } else if (const auto file = problem_sets::problem_with(path)) {
    const fs::path config = fs::absolute(problem_folder(*file) / kTaskConfigName);
    sources.push_back({*file, config.lexically_normal().parent_path().filename()});
  } else if (has_extension(path, ".py")) {
    sources.push_back({path, path.stem()});
  }
  if (sources.empty()) {
    throw InputError({path},
                     "no problem here: a problem is a .py file that defines get_inputs(), or is in "
                     "the form of Atrex-Bench, FlashInfer-Bench or GPU MODE");
  }
  return sources;
}

std::vector<fs::path> problems_at(const fs::path& path) {
  const auto is_arena_task = [](const fs::path& config) {
    return arena_module(config.parent_path()).has_value();
  };
  const std::vector<fs::path> configs = tasks_at(path);
  if (!folders::is_present(path) || !std::ranges::all_of(configs, is_arena_task)) return {};
  if (!folders::is_folder(path)) {
    if (!configs.empty()) return {arena_module(path.parent_path()).value_or(path)};
    if (const auto file = problem_sets::problem_with(path)) return {*file};
    return looks_like_problem(path) ? std::vector{path} : std::vector<fs::path>{};
  }
  std::vector<ImportSource> sources;
  collect_sources(path, "", {}, sources);
  std::vector<fs::path> files;
  for (const ImportSource& source : sources) {
    // A candidate often repeats its problem's text.
    if (!folders::mentions(source.file, "class ModelNew").value_or(false))
      files.push_back(source.file);
  }
  return files;
}

fs::path problem_folder(const fs::path& file) {
  if (problem_sets::problem_in(file.parent_path()) == file)
    return file.has_parent_path() ? file.parent_path() : fs::current_path();
  return arena_folder(file).value_or(file.parent_path() / file.stem());
}

std::string problem_id(const fs::path& file) {
  const std::string id = task_id(problem_folder(file) / kTaskConfigName);
  const std::string level = folders::level_above(file);
  return level.empty() || id.find('/') != std::string::npos ? id : "level" + level + "/" + id;
}

std::vector<fs::path> files_of_problem(const fs::path& file) {
  std::vector<fs::path> files{file};
  if (form_of_problem(file) != ProblemForm::module) {
    std::ranges::copy(problem_sets::companions_of(file), std::back_inserter(files));
    return files;
  }
  if (const auto folder = arena_folder(file))
    std::ranges::copy(files_in(*folder / kArenaFunctionFolder, ".py"), std::back_inserter(files));
  std::set<fs::path> seen;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::set<std::string> words = words_of_imports(files[i]);
    for (const fs::path& folder : {file.parent_path(), files[i].parent_path()})
      add_imported(folder, words, seen, files);
  }
  return files;
}

std::optional<fs::path> kernel_of_problem(const fs::path& file) {
  const std::optional<fs::path> folder = arena_folder(file);
  if (!folder) return std::nullopt;
  const std::vector<fs::path> kernels = files_in(*folder / "hip", ".hip");
  return kernels.empty() ? std::nullopt : std::optional(kernels.front());
}

}  // namespace kbench
