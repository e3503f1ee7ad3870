#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "kbench/results/result.h"

namespace kbench {

using Json = nlohmann::ordered_json;

inline constexpr int kSchema = 1;

// Each pair round-trips, except that a number that is not finite comes back as NaN or unset.
// Readers ignore unknown fields, and throw InputError for a record that they cannot read.
Json encode(const CaseResult& result);
Json encode(const Result& result);
Json encode(const Run& run);
// The `summary` of a run with these results.
Json encode_summary(const std::vector<Result>& results);
CaseResult decode_case_result(const Json& json);
Result decode_result(const Json& json);
Run decode_run(const Json& json);

// Valid UTF-8 whatever bytes the strings hold, with a last newline. A negative indent is one line.
std::string to_text(const Json& json, int indent);

// The documents that --json writes.
std::string run_json(const Run& run);
// The same text in pieces, so that a sweep's is never in memory as a whole.
void write_run_json(const Run& run, const std::function<void(std::string_view)>& write);
// For commands that judge nothing, such as `compile`: results and a summary, with no seed or
// device.
std::string checks_json(const std::vector<Result>& results,
                        const std::map<std::string, std::string>& header);
// Of `compile`: a run for each arch, whose device has only that name.
std::string compile_json(const std::vector<Run>& runs);

}  // namespace kbench
