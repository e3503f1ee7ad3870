#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "kbench/results/field_writer.h"
#include "kbench/results/listing.h"
#include "kbench/results/verdict.h"

namespace kbench {
namespace {

Json listed_case_json(const ListedCase& one) {
  return {{"name", one.blank.name},
          {"kind", json_of(one.blank.kind)},
          {"dims", json_of(one.blank.dims)},
          {"shapes", json_of(one.blank.shapes)},
          {"bytes", one.bytes}};
}

Json listed_tensor_json(const ListedTensor& tensor, const Json& more) {
  Json json = {
      {"name", tensor.name}, {"dtype", json_of(tensor.dtype_name())}, {"shape", tensor.shape}};
  if (!tensor.strides.empty()) json["strides"] = tensor.strides;
  if (tensor.outliers > 0) json["outliers"] = tensor.outliers;
  if (tensor.is_in_place) json["in_place"] = true;
  if (tensor.may_be_nan) json["may_be_nan"] = true;
  json.update(more);
  return json;
}

Json listed_task_json(const TaskListing& task) {
  Json json = {{"task", task.task}, {"cases", Json::array()}};
  if (!task.error.empty()) {
    json["status"] = to_string(Status::task_error);
    json["message"] = task.error;
    return json;
  }
  for (const ListedCase& one : task.cases) json["cases"].push_back(listed_case_json(one));
  json["description"] = task.description;
  json["dtypes"] = json_of(task.dtypes);
  for (const ListedTensor& one : task.inputs) {
    json["inputs"].push_back(listed_tensor_json(one, {{"init", one.init}}));
  }
  for (const ListedTensor& one : task.outputs) {
    json["outputs"].push_back(
        listed_tensor_json(one, {{"rtol", json_of(one.rtol)}, {"atol", json_of(one.atol)}}));
  }
  if (task.prepare) json["prepare"] = *task.prepare;
  if (task.observe) json["observe"] = *task.observe;
  json["vary"] = Json::object();
  for (const ListedRange& range : task.vary) {
    json["vary"][range.dim] = {range.low, range.high, range.step};
  }
  return json;
}

constexpr int kDocumentIndent = 2;

}  // namespace

void FieldWriter::with_text(const std::string& name, double value) {
  object[name] = write(value);
  object[name + "_text"] = std::isnan(value) ? "nan" : fmt::format("{}", value);
}

Json FieldWriter::write(const Dims& dims) {
  Json json = Json::object();
  for (const Dim& dim : dims) json[dim.name] = write(dim.value);
  return json;
}

Json FieldWriter::write(const std::vector<std::pair<std::string, Shape>>& shapes) {
  return Json::object_t(shapes.begin(), shapes.end());
}

Json encode(const CaseResult& result) { return json_of(result); }
Json encode(const Result& result) { return json_of(result); }

Json encode_summary(const std::vector<Result>& results) {
  std::map<Status, int> counts;
  for (const Result& result : results) ++counts[result.status];
  Json statuses = Json::object();
  for (const auto& [status, count] : counts) statuses[std::string(to_string(status))] = count;
  return {{"passed", std::count_if(results.begin(), results.end(), passed)},
          {"total", results.size()},
          {"statuses", statuses}};
}

Json encode(const Run& run) {
  FieldWriter writer{{{"schema", kSchema}}};
  visit_fields(run, writer);
  writer.object["summary"] = encode_summary(run.results);
  return std::move(writer.object);
}

std::string to_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

void write_run_json(const Run& run, const std::function<void(std::string_view)>& write) {
  Json frame = encode(Run{run.seed, run.device, run.versions, {}});
  frame["summary"] = encode_summary(run.results);
  const std::string text = to_text(frame, kDocumentIndent);
  constexpr std::string_view kOpening = "\n  \"results\": [";
  const std::size_t split = text.find(kOpening) + kOpening.size();
  write(text.substr(0, split));
  for (const Result& result : run.results) {
    std::string piece = &result == run.results.data() ? "" : ",";
    std::istringstream lines(to_text(encode(result), kDocumentIndent));
    for (std::string line; std::getline(lines, line);) piece += "\n    " + line;
    write(&result == &run.results.back() ? piece + "\n  " : piece);
  }
  write(text.substr(split));
}

std::string run_json(const Run& run) {
  std::string text;
  write_run_json(run, [&text](std::string_view piece) { text += piece; });
  return text;
}

std::string checks_json(const std::vector<Result>& results,
                        const std::map<std::string, std::string>& header) {
  Json json = {{"schema", kSchema}};
  for (const auto& [name, value] : header) json[name] = value;
  json["results"] = json_of(results);
  json["summary"] = encode_summary(results);
  return to_text(json, kDocumentIndent);
}

std::string compile_json(const std::vector<Run>& runs) {
  const auto header_of = [](const Run& run) {
    const auto compiler = run.versions.find("compiler");
    return std::map<std::string, std::string>{
        {"arch", run.device.arch},
        {"compiler", compiler == run.versions.end() ? "" : compiler->second}};
  };
  if (runs.size() == 1) return checks_json(runs.front().results, header_of(runs.front()));
  Json json = {{"schema", kSchema}, {"archs", Json::array()}, {"results", Json::array()}};
  std::vector<Result> all;
  for (const Run& run : runs) {
    json["archs"].push_back(run.device.arch);
    for (Json& result : json_of(run.results)) {
      result.update(Json(header_of(run)));
      json["results"].push_back(std::move(result));
    }
    all.insert(all.end(), run.results.begin(), run.results.end());
  }
  json["summary"] = encode_summary(all);
  return to_text(json, kDocumentIndent);
}

std::string listing_json(const std::vector<TaskListing>& tasks) {
  Json json = {{"schema", kSchema}, {"tasks", Json::array()}};
  for (const TaskListing& task : tasks) json["tasks"].push_back(listed_task_json(task));
  return to_text(json, kDocumentIndent);
}

}  // namespace kbench
