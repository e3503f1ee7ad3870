#include <fmt/format.h>

#include "commands.h"
#include "console.h"
#include "kbench/core/files.h"
#include "kbench/core/shell.h"
#include "kbench/task/discovery.h"
#include "starter_kernel.h"
#include "templates.h"

namespace kbench {
namespace {

namespace fs = std::filesystem;

struct NewOptions {
  std::string path;
  std::optional<std::string> kernel;
  bool force = false;
};

// A broken link takes the name too.
bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

void require_free(const fs::path& path, bool force) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw InputError({path}, "this is a folder, not a file");
  if (is_taken(path) && !fs::is_other(path, ignored) && !force) {
    throw InputError({path}, "this file exists; --force overwrites it");
  }
}

void make_task(const fs::path& folder, bool force) {
  std::error_code ignored;
  if (is_taken(folder) && !fs::is_directory(folder, ignored)) {
    throw InputError({folder}, "this is not a folder; name a task's folder, or one to create");
  }
  // A search does not look inside a task, so a new one here would hide these.
  if (const std::vector<fs::path> below = tasks_at(folder); !below.empty()) {
    throw InputError({folder}, fmt::format("this folder holds tasks, such as {}; name one of them, "
                                           "or a new folder",
                                           below.front().parent_path().string()));
  }

  constexpr std::string_view kPrefix = "task/";
  std::map<fs::path, std::string_view> files;
  for (const std::string_view name : template_file_names()) {
    if (name.starts_with(kPrefix))
      files[folder / name.substr(kPrefix.size())] = template_file(name);
  }
  for (const auto& file : files) require_free(file.first, force);
  Console console("");
  for (const auto& [path, text] : files) {
    write_atomically(path, text);
    console.print(printable("Wrote " + path.string()) + "\n");
  }
  console.print(printable_lines(fmt::format(
      "Edit them, then:\n  kbench validate {0}\n  kbench run {0}\n", shell_word(folder.string()))));
}

void write_starter(const Task& task, const fs::path& folder, const NewOptions& options) {
  const std::string text = starter_kernel(task);
  Console console("");
  if (options.kernel ? *options.kernel == "-" : is_taken(task.kernel_path)) {
    return console.print(text);
  }
  const std::string path = options.kernel.value_or(task.kernel_path);
  require_free(path, options.force);
  write_atomically(path, text);
  console.print(printable_lines(fmt::format(
      "Wrote {}\nFill it in, then:\n  kbench run {}{}\n", path, shell_word(folder.string()),
      options.kernel ? " --kernel " + shell_word(path) : "")));
}

ExitCode new_command(const NewOptions& options) {
  if (options.path.empty() || options.kernel == "") throw InputError("a path is empty");
  fs::path folder = options.kernel ? resolve_task_id(options.path) : options.path;
  if (folder.filename() == kTaskConfigName) {
    folder = folder.has_parent_path() ? folder.parent_path() : ".";
  }
  if (is_taken(folder / kTaskConfigName)) {
    write_starter(load_task(folder / kTaskConfigName), folder, options);
  } else if (options.kernel) {
    throw InputError({folder}, "no task here to write a kernel for; without --kernel, one is made");
  } else {
    make_task(folder, options.force);
  }
  return ExitCode::success;
}

}  // namespace

Action define_new(CLI::App& command) {
  const auto options = std::make_shared<NewOptions>();
  command.add_option("DIR", options->path, "A folder for a new task, or an existing task")
      ->type_name("")
      ->required();
  command
      .add_option_function<std::string>(
          "--kernel,--output", [options](const std::string& path) { options->kernel = path; },
          "Where a starting kernel goes; by default the task's kernel file if that is missing, "
          "and otherwise standard output")
      ->type_name("FILE|-");
  command.add_flag("--force", options->force, "Overwrite files");
  return [options] { return new_command(*options); };
}

}  // namespace kbench
