#include "problem_sets.h"

#include <algorithm>

#include "folders.h"
#include "kbench/core/files.h"
#include "kbench/core/limits.h"
#include "kbench/task/problems.h"
#include "yaml/document.h"

namespace kbench {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSetReference = "reference.py";
constexpr const char* kAtrexGenerator = "input.py";
constexpr const char* kAtrexShapes = "shapes.json";
constexpr const char* kGpuModeTask = "task.yml";
constexpr const char* kLoneDefinition = "definition.json";
constexpr const char* kLoneWorkloads = "workload.jsonl";

bool is_definition(const fs::path& file) {
  const auto has = [&](const char* key) { return folders::mentions(file, key).value_or(false); };
  return has_extension(file, ".json") && has("\"axes\"") && has("\"outputs\"");
}

// FlashInfer-Bench's `workloads` folder mirrors its `definitions`.
fs::path workloads_of(const fs::path& definition) {
  if (definition.filename() == kLoneDefinition) return definition.parent_path() / kLoneWorkloads;
  const fs::path file = fs::absolute(definition).lexically_normal();
  for (fs::path above = file.parent_path(); above.has_relative_path();
       above = above.parent_path()) {
    if (above.filename() != "definitions") continue;
    return above.parent_path() / "workloads" /
           file.lexically_relative(above).replace_extension(".jsonl");
  }
  return fs::path(definition).replace_extension(".jsonl");
}

// The Python that task.yml puts beside the reference. The import reports what is wrong with it.
std::vector<fs::path> files_named_by(const fs::path& task) try {
  std::vector<fs::path> files;
  const yaml::Node root = yaml::parse_document(read_text(task, limits::kConfigBytes), task);
  const yaml::Node listed = root.require("files");
  for (const yaml::Node& entry : listed.items()) {
    const fs::path file = task.parent_path() / entry.require("source").text();
    if (has_extension(file, ".py") && file.filename() != kSetReference) files.push_back(file);
  }
  return files;
} catch (const InputError&) {
  return {};
}

}  // namespace

ProblemForm form_of_problem(const fs::path& file) {
  const auto is_beside = [&](const char* name) {
    return file.filename() == kSetReference && folders::is_present(file.parent_path() / name);
  };
  if (is_beside(kAtrexGenerator) && is_beside(kAtrexShapes)) return ProblemForm::atrex;
  if (is_beside(kGpuModeTask)) return ProblemForm::gpu_mode;
  return has_extension(file, ".json") ? ProblemForm::definition : ProblemForm::module;
}

namespace problem_sets {

std::optional<fs::path> problem_in(const fs::path& folder) {
  const fs::path reference = folder / kSetReference;
  if (folders::is_present(reference) && form_of_problem(reference) != ProblemForm::module)
    return reference;
  const fs::path definition = folder / kLoneDefinition;
  return is_definition(definition) ? std::optional(definition) : std::nullopt;
}

std::optional<fs::path> problem_with(const fs::path& file) {
  if (is_definition(file)) return file;
  const auto names = {kSetReference, kAtrexGenerator, kAtrexShapes, kGpuModeTask, kLoneWorkloads};
  const bool is_part =
      std::ranges::any_of(names, [&](const char* name) { return file.filename() == name; });
  return is_part ? problem_in(file.parent_path()) : std::nullopt;
}

std::vector<fs::path> companions_of(const fs::path& file) {
  const fs::path folder = file.parent_path();
  const ProblemForm form = form_of_problem(file);
  std::vector<fs::path> files;
  if (form == ProblemForm::atrex) files = {folder / kAtrexGenerator, folder / kAtrexShapes};
  if (form == ProblemForm::definition) files = {workloads_of(file)};
  if (form == ProblemForm::gpu_mode) {
    files = files_named_by(folder / kGpuModeTask);
    files.push_back(folder / kGpuModeTask);
  }
  std::erase_if(files, std::not_fn(folders::is_present));
  return files;
}

}  // namespace problem_sets
}  // namespace kbench
