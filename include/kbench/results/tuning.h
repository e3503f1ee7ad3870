#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kbench/results/json.h"

// The record of a search of a kernel's `tune` values. docs/guide/tune.md describes its JSON.
namespace kbench {

// What is known of one configuration.
struct TuneTrial {
  KBENCH_FIELD_AS(required, defines, Defines);                  // Only those that are searched.
  KBENCH_FIELD_AS(required, status, Status) = Status::not_run;  // `skipped`: `require` forbids it.
  KBENCH_FIELD_AS(required, message, std::string);
  // Geometric means: over the screening cases, and over all timed cases once all have passed.
  KBENCH_FIELD_AS(required, screening_ms, std::optional<double>);
  KBENCH_FIELD_AS(required, time_ms, std::optional<double>);
  KBENCH_FIELD_AS(required, case_ms, std::map<std::string, double>);
};

struct Tuning {
  Run run;  // Its results are the final verdicts. The last is the winner's, if there is one.
  KBENCH_FIELD(task, std::string);
  KBENCH_FIELD(kernel, std::string);
  KBENCH_FIELD(arch, std::string);
  KBENCH_FIELD(configurations, double) = 0;
  KBENCH_FIELD(exhaustive, bool) = false;
  KBENCH_FIELD(budget_seconds, std::optional<double>);
  KBENCH_FIELD(search_seconds, double) = 0;
  KBENCH_FIELD(timed_cases, std::vector<std::string>);
  KBENCH_FIELD(screening_cases, std::vector<std::string>);
  KBENCH_FIELD(resumed, std::size_t) = 0;  // The trials that an interrupted search left.
  KBENCH_FIELD(winner, std::optional<Defines>);
  KBENCH_FIELD(saved_in, std::string);
  KBENCH_FIELD(trials, std::vector<TuneTrial>);  // From the best.
  Defines defaults;
};

Json encode(const TuneTrial& trial);
// Throws InputError.
TuneTrial decode_trial(const Json& json);
std::string tuning_json(const Tuning& tuning);

}  // namespace kbench
