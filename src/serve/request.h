#pragma once

#include <string>

#include "kbench/results/json.h"
#include "kbench/session/job.h"
#include "kbench/session/options.h"

namespace kbench {

inline constexpr std::size_t kLongestRequest = std::size_t{32} << 20;

// These throw InputError for a request that is at fault.
Json parse_request(const std::string& line);
Job job_of_request(const Json& request, const Options& defaults);

}  // namespace kbench
