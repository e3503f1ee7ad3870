#include "tuned_file.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "kbench/core/ascii.h"
#include "kbench/core/files.h"
#include "kbench/core/limits.h"
#include "kbench/tune/tuner.h"
#include "tune_space.h"

namespace kbench {
namespace {

constexpr int kTunedSchema = 1;

TunedChoice decode_choice(const Json& record, const std::filesystem::path& path) {
  const auto text = [&record](const char* name) { return record.at(name).get<std::string>(); };
  TunedChoice choice{text("task"),   text("dtype"),       text("arch"),
                     text("device"), text("kernel_hash"), record.at("defines").get<Defines>()};
  for (const auto& [name, value] : choice.defines) {
    if (ascii::is_identifier(name) && value.find_first_of("\r\n") == std::string::npos) continue;
    throw InputError({path}, fmt::format("'{}' is not a macro with a value of one line", name));
  }
  return choice;
}

std::string host_route_key(const DeviceRecord& device) {
  return fmt::format("cpu-wave{}", device.wave_size);
}

// The CPU device's start with "cpu", so that none is taken for a GPU's.
std::string arch_key(const DeviceRecord& device) {
  if (times_mean_something(device)) return std::string(base_arch(device.arch));
  return host_route_key(device) + (is_emulated(device) ? "-" + device.arch : "");
}

// The lowest is used. Unset for a choice that says nothing of this device.
std::optional<int> rank_of(const TunedChoice& choice, const DeviceRecord& device) {
  if (choice.arch == arch_key(device)) return 0;
  if (is_emulated(device)) {
    if (choice.arch == host_route_key(device)) return 1;
    if (choice.arch == device.arch) return 2;
  } else if (!times_mean_something(device) && choice.arch.starts_with(host_route_key(device))) {
    return 1;
  }
  return std::nullopt;
}

// Why the job keeps its defaults, or nothing.
std::string apply_tuned_choice(Job& job, const DeviceRecord& device, const std::string& file) {
  if (!job.entry->task) return "";
  std::optional<TuneSpace> space;
  try {
    space.emplace(job);
  } catch (const InputError&) {
    return "";  // Judging it says what is wrong.
  }
  if (!space->has_pragmas()) return "";
  const std::filesystem::path path = tuned_file_path(job, file);
  const TunedChoice wanted = blank_choice(job, device);
  std::vector<TunedChoice> choices = read_choices(path);
  std::erase_if(choices, [&](const TunedChoice& choice) {
    return choice.task != wanted.task || choice.dtype != wanted.dtype || !rank_of(choice, device);
  });
  if (choices.empty()) {
    return fmt::format("there is no choice for {} in {} on {} in {}", wanted.task, wanted.dtype,
                       wanted.arch, path.string());
  }
  const auto is_stale = [&](const TunedChoice& choice) {
    return choice.kernel_hash != space->kernel_hash();
  };
  const TunedChoice& best = *std::ranges::min_element(choices, {}, [&](const TunedChoice& choice) {
    return std::pair(is_stale(choice), rank_of(choice, device));
  });
  if (is_stale(best)) {
    return fmt::format("the choice in {} is stale, since the kernel has changed", path.string());
  }
  Settings settings = *job.settings;
  settings.defines.insert(best.defines.begin(), best.defines.end());
  job.settings = std::make_shared<const Settings>(std::move(settings));
  return "";
}

}  // namespace

TunedChoice blank_choice(const Job& job, const DeviceRecord& device) {
  const DType dtype = job.settings->dtype.value_or(job.entry->task->dtypes.front());
  return {.task = job.entry->origin.id,
          .dtype = std::string(to_string(dtype)),
          .arch = arch_key(device),
          .device = device.name};
}

std::filesystem::path tuned_file_path(const Job& job, const std::string& given) {
  if (!given.empty()) return given;
  return std::filesystem::path(job.kernel).replace_extension(".tuned.json");
}

std::vector<std::string> tuned_files(const Options& options, std::span<const Job> jobs) {
  std::vector<std::string> files;
  for (const Job& job : jobs) {
    if (options.tuned && !job.kernel.empty())
      files.push_back(tuned_file_path(job, options.tuned_file));
  }
  return files;
}

std::vector<TunedChoice> read_choices(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return {};
  const auto limit_depth = [&path](int depth, Json::parse_event_t, const Json&) {
    if (depth > limits::kYamlDepth) throw InputError({path}, "it is nested too deeply");
    return true;
  };
  try {
    const Json document = Json::parse(read_text(path, limits::kConfigBytes), limit_depth);
    if (document.at("schema") != kTunedSchema) {
      throw InputError({path}, fmt::format("this kbench reads schema {} only", kTunedSchema));
    }
    std::vector<TunedChoice> choices;
    for (const Json& record : document.at("choices"))
      choices.push_back(decode_choice(record, path));
    return choices;
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError(
        {path}, fmt::format("not a file of tuned choices:{}", cause.substr(cause.find(']') + 1)));
  }
}

void save_choice(const std::filesystem::path& path, const TunedChoice& choice) {
  std::vector<TunedChoice> choices = read_choices(path);
  std::erase_if(choices, [&](const TunedChoice& old) { return old.is_for_same_use(choice); });
  choices.push_back(choice);
  Json records = Json::array();
  for (const TunedChoice& one : choices) {
    records.push_back({{"task", one.task},
                       {"dtype", one.dtype},
                       {"arch", one.arch},
                       {"device", one.device},
                       {"kernel_hash", one.kernel_hash},
                       {"defines", one.defines}});
  }
  write_atomically(path, to_text({{"schema", kTunedSchema}, {"choices", records}}, 2),
                   Durability::synced);
}

std::vector<std::string> apply_tuned_choices(std::vector<Job>& jobs, const DeviceRecord& device,
                                             const std::string& file) {
  std::vector<std::string> warnings;
  warnings.reserve(jobs.size());
  for (Job& job : jobs) {
    warnings.push_back(apply_tuned_choice(job, device, file));
    if (!warnings.back().empty())
      warnings.back() += ", so the defaults are used: run `kbench tune`";
  }
  return warnings;
}

}  // namespace kbench
