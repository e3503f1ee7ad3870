#pragma once

#include <span>
#include <string>
#include <vector>

#include "kbench/results/result.h"

// Keeps different tasks under different ids. docs/reference/results.md gives the rules.
namespace kbench {

// The folder and the hash are empty where they are not known.
struct NamedTask {
  std::string id;
  std::string folder;
  std::string sha256;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison's 0 for a pointer.
  auto operator<=>(const NamedTask&) const = default;
};

// Lengthens each id that several of these different tasks have.
void make_ids_distinct(std::span<NamedTask> tasks);

// What a task is to itself, once its config or reference has been edited.
enum class EditedTask { is_another, is_the_same };

// Gives the results of one task one id, from whichever runs they are, and no other task that id.
void settle_task_ids(std::span<Run* const> runs, EditedTask edited);

}  // namespace kbench
