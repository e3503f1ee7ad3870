#include "serve_request.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "kbench/core/suggestion.h"
#include "options.h"

namespace kbench {
namespace {

constexpr int kDeepestRequest = 16;

std::optional<std::string> text_field(const Json& request, const std::string& key) {
  const auto found = request.find(key);
  if (found == request.end() || found->is_null()) return std::nullopt;
  if (!found->is_string()) throw InputError("'" + key + "' must be a string");
  return found->get<std::string>();
}

std::string as_argument(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

void add_arguments(const std::string& flag, const Json& value, std::vector<std::string>& words) {
  if (value.is_array()) {
    for (const Json& one : value) words.push_back(flag + "=" + as_argument(one));
  } else if (value.is_object()) {
    for (const auto& pair : value.items()) {
      words.push_back(flag + "=" + pair.key() + "=" + as_argument(pair.value()));
    }
  } else if (!value.is_null()) {
    words.push_back(flag + "=" + as_argument(value));
  }
}

// The options go through `run`'s own parser, so the two always agree.
Settings settings_of(const Json& options, const ServeDefaults& defaults) {
  if (!options.is_object()) throw InputError("'options' must be an object");
  CLI::App parser;
  parser.set_help_flag();
  Selection selection;
  add_build_options(parser, selection);
  add_judging_options(parser, selection.settings);
  parser.remove_option(parser.get_option("--kernel"));
  const std::uint64_t drawn_seed = selection.settings.seed;
  selection.settings = defaults.settings;
  if (!defaults.fixed_seed) selection.settings.seed = drawn_seed;

  std::vector<std::string> known;
  for (const CLI::Option* option : parser.get_options())
    known.push_back(option->get_lnames().at(0));
  std::vector<std::string> words;
  for (const auto& option : options.items()) {
    std::string name = option.key();
    std::replace(name.begin(), name.end(), '_', '-');
    if (std::count(known.begin(), known.end(), name) == 0) {
      throw InputError("unknown option '" + option.key() + "'" + did_you_mean(name, known));
    }
    add_arguments("--" + name, option.value(), words);
  }
  std::reverse(words.begin(), words.end());  // As CLI11 takes them.
  try {
    parser.parse(words);
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }
  return selection.settings;
}

}  // namespace

Json parse_request(const std::string& line) {
  if (line.size() > kLongestRequest) {
    throw InputError("the request is longer than " + format_bytes(kLongestRequest));
  }
  const auto limit_depth = [](int depth, Json::parse_event_t, Json&) {
    if (depth > kDeepestRequest) throw InputError("the request is nested too deeply");
    return true;
  };
  try {
    Json request = Json::parse(line, limit_depth);
    if (!request.is_object()) throw InputError("a request is a JSON object");
    return request;
  } catch (const Json::exception& error) {
    throw InputError(std::string("the request is not JSON: ") + error.what());
  }
}

Job job_of_request(const Json& request, const ServeDefaults& defaults) {
  const std::vector<std::string> keys{"id", "task", "kernel", "source", "options"};
  for (const auto& field : request.items()) {
    if (std::count(keys.begin(), keys.end(), field.key()) > 0) continue;
    throw InputError("unknown key '" + field.key() + "'" + did_you_mean(field.key(), keys));
  }
  const std::optional<std::string> task = text_field(request, "task");
  const std::optional<std::string> kernel = text_field(request, "kernel");
  const std::optional<std::string> source = text_field(request, "source");
  if (!task) throw InputError("the request names no 'task'");

  const bool from_file = kernel && !source;
  std::vector<Job> jobs =
      make_jobs({*task}, from_file ? std::vector{*kernel} : std::vector<std::string>{},
                settings_of(request.value("options", Json::object()), defaults));
  if (jobs.size() != 1) throw InputError("a request is for one task and one kernel");
  Job& job = jobs.front();
  if (job.entry->config_path.empty()) throw InputError(job.entry->error);
  if (source) {
    // The path names the text in messages, and quoted includes are found beside it.
    job.kernel = kernel.value_or(job.entry->config_path.parent_path() / "source.hip");
    job.kernel_text = source;
  }
  return job;
}

}  // namespace kbench
