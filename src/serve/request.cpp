#include "request.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "kbench/core/suggestion.h"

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

std::vector<std::string> as_arguments(const Json& value) {
  std::vector<std::string> texts;
  for (const auto& item : value.items()) {
    texts.push_back((value.is_object() ? item.key() + "=" : "") + as_argument(item.value()));
  }
  return texts;
}

Settings settings_of(const Json& given, Options options) {
  if (!given.is_object()) throw InputError("'options' must be an object");
  if (!options.given.contains("seed")) options.settings.seed = random_seed();
  for (const auto& item : given.items()) {
    std::string name = item.key();
    std::replace(name.begin(), name.end(), '_', '-');
    const Option* option = find_option(Command::request, name);
    if (option == nullptr) {
      std::vector<std::string> known;
      for (const Option* one : options_of(Command::request)) known.push_back(one->name);
      throw InputError("unknown option '" + item.key() + "'" + did_you_mean(name, known));
    }
    try {
      for (const std::string& text : as_arguments(item.value()))
        store_option(*option, text, options);
    } catch (const InputError& error) {
      throw InputError("--" + error.cause());
    }
  }
  return options.settings;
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

Job job_of_request(const Json& request, const Options& defaults) {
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
    const TaskEntry& entry = *job.entry;
    const auto& neighbour = entry.problem.empty() ? entry.config_path : entry.problem;
    job.kernel = kernel.value_or(neighbour.parent_path() / "source.hip");
    job.kernel_text = source;
  }
  return job;
}

}  // namespace kbench
