#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// Finding PyTorch problems, which the importer makes into tasks.
namespace kbench {

enum class ProblemForm { module, atrex, gpu_mode, definition };

// The file that stands for a problem: its Python, or its definition.
struct ImportSource {
  std::filesystem::path file;
  std::filesystem::path name;  // Its task's folder, below the output.
};

ProblemForm form_of_problem(const std::filesystem::path& file);

// The problems at or below `path`, in name order. Throws InputError if there are none.
std::vector<ImportSource> find_import_sources(const std::filesystem::path& path);

// The files of the problems that a PATH stands for. None if it holds a task of kbench's own.
std::vector<std::filesystem::path> problems_at(const std::filesystem::path& path);

// What stands for its task's folder: its own if it has one, or its path without the extension.
std::filesystem::path problem_folder(const std::filesystem::path& file);

// As task_id(), and with KernelBench's level: "level1/19_ReLU".
std::string problem_id(const std::filesystem::path& file);

// The problem, then what else its import reads: its other parts, and Python that it may import.
std::vector<std::filesystem::path> files_of_problem(const std::filesystem::path& file);

// The kernel that an AgentKernelArena task comes with.
std::optional<std::filesystem::path> kernel_of_problem(const std::filesystem::path& file);

}  // namespace kbench
