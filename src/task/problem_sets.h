#pragma once

#include <filesystem>
#include <optional>
#include <vector>

// Where Atrex-Bench, FlashInfer-Bench, SOL-ExecBench and GPU MODE keep a problem's parts.
namespace kbench::problem_sets {

// The file that stands for the problem, if the whole folder is one.
std::optional<std::filesystem::path> problem_in(const std::filesystem::path& folder);

// The file that stands for the problem that this one is a part of.
std::optional<std::filesystem::path> problem_with(const std::filesystem::path& file);

// The other files that its import reads.
std::vector<std::filesystem::path> companions_of(const std::filesystem::path& file);

}  // namespace kbench::problem_sets
