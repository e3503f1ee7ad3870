#pragma once

#include <string>

#include "kbench/report/json.h"
#include "kbench/runner/job.h"

namespace kbench {

inline constexpr std::size_t kLongestRequest = std::size_t{32} << 20;

struct ServeDefaults {
  Settings settings;
  bool fixed_seed = false;  // Otherwise each request draws its own.
};

// These throw InputError for a request that is at fault.
Json parse_request(const std::string& line);
Job job_of_request(const Json& request, const ServeDefaults& defaults);

}  // namespace kbench
