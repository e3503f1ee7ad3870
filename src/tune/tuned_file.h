#pragma once

#include <filesystem>

#include "kbench/session/job.h"

// The file that holds a kernel's choices: one for each task, type and architecture.
namespace kbench {

struct TunedChoice {
  std::string task;
  std::string dtype;
  std::string arch;
  std::string device;
  std::string kernel_hash;
  Defines defines;

  [[nodiscard]] bool is_for_same_use(const TunedChoice& other) const {
    return task == other.task && dtype == other.dtype && arch == other.arch;
  }
};

// A choice for this job and device, with no hash or defines yet. The job's task must be sound.
TunedChoice blank_choice(const Job& job, const DeviceRecord& device);

// `given`, or if that is empty, the file beside the kernel.
std::filesystem::path tuned_file_path(const Job& job, const std::string& given);

// None if there is no file. Throws InputError if it is not such a file.
std::vector<TunedChoice> read_choices(const std::filesystem::path& path);
// Keeps the file's choices for other uses.
void save_choice(const std::filesystem::path& path, const TunedChoice& choice);

}  // namespace kbench
