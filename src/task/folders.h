#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the searches for tasks, problems and candidates share.
namespace kbench::folders {

bool is_folder(const std::filesystem::path& path);
// A broken link counts, so that reading it reports the fault.
bool is_present(const std::filesystem::path& path);
void require_present(const std::string& path);

// In name order. Throws InputError.
std::vector<std::filesystem::path> visible_entries(const std::filesystem::path& folder);

// Unset for a file that cannot be read as text.
std::optional<bool> mentions(const std::filesystem::path& file, std::string_view word);

// The "1" of a path in KernelBench's folder "level1", or nothing.
std::string level_above(const std::filesystem::path& path);

}  // namespace kbench::folders
