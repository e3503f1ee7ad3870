#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "fields.h"
#include "kbench/report/json.h"
#include "kbench/report/listing.h"

namespace kbench {
namespace {

struct FieldWriter {
  Json object = Json::object();

  template <class T>
  void operator()(const char* name, const T& value) {
    object[name] = write(value);
  }
  template <class T>
  void required(const char* name, const T& value) {
    (*this)(name, value);
  }
  // JSON has only null for NaN and both infinities, so a text goes beside the number.
  void with_text(const std::string& name, double value) {
    object[name] = write(value);
    object[name + "_text"] = std::isnan(value) ? "nan" : fmt::format("{}", value);
  }

  static Json write(double value) { return std::isfinite(value) ? Json(value) : Json(); }
  static Json write(Status status) { return to_string(status); }
  static Json write(CaseKind kind) { return to_string(kind); }
  static Json write(DType type) { return to_string(type); }

  static Json write(const std::pair<double, double>& interval) {
    return Json::array({write(interval.first), write(interval.second)});
  }

  static Json write(const Dims& dims) {
    Json json = Json::object();
    for (const Dim& dim : dims) {
      json[dim.name] = std::visit([](const auto& value) { return write(value); }, dim.value);
    }
    return json;
  }

  static Json write(const std::vector<std::pair<std::string, Shape>>& shapes) {
    Json json = Json::object();
    for (const auto& [name, shape] : shapes) json[name] = shape;
    return json;
  }

  template <class T>
  static Json write(const std::optional<T>& value) {
    return value ? write(*value) : Json();
  }

  template <class T>
  static Json write(const std::vector<T>& values) {
    Json json = Json::array();
    for (const T& value : values) json.push_back(write(value));
    return json;
  }

  template <class T>
  static Json write(const T& value) {
    if constexpr (report::HasFields<T>) {
      FieldWriter writer;
      report::Fields<T>::visit(value, writer);
      return std::move(writer.object);
    } else {
      return value;
    }
  }
};

Json summary_json(const std::vector<Result>& results) {
  std::map<Status, int> counts;
  for (const Result& result : results) ++counts[result.status];
  Json statuses = Json::object();
  for (const auto& [status, count] : counts) statuses[std::string(to_string(status))] = count;
  return {{"passed", counts[Status::passed]}, {"total", results.size()}, {"statuses", statuses}};
}

Json listed_case_json(const ListedCase& one) {
  FieldWriter field;
  field("name", one.blank.name);
  field("kind", one.blank.kind);
  field("dims", one.blank.dims);
  field("shapes", one.blank.shapes);
  field("bytes", one.bytes);
  return std::move(field.object);
}

Json listed_tensor_json(const ListedTensor& tensor, bool is_input) {
  FieldWriter field;
  field("name", tensor.name);
  field("dtype", tensor.dtype);
  field("shape", tensor.shape);
  if (is_input) {
    field("init", tensor.init);
  } else {
    field("rtol", tensor.rtol);
    field("atol", tensor.atol);
  }
  return std::move(field.object);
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
  json["dtypes"] = FieldWriter::write(task.dtypes);
  for (const ListedTensor& one : task.inputs)
    json["inputs"].push_back(listed_tensor_json(one, true));
  for (const ListedTensor& one : task.outputs) {
    json["outputs"].push_back(listed_tensor_json(one, false));
  }
  json["vary"] = Json::object();
  for (const ListedRange& range : task.vary) {
    json["vary"][range.dim] = {range.low, range.high, range.step};
  }
  return json;
}

constexpr int kDocumentIndent = 2;

}  // namespace

Json encode(const Dims& dims) { return FieldWriter::write(dims); }
Json encode(const CaseResult& result) { return FieldWriter::write(result); }
Json encode(const Result& result) { return FieldWriter::write(result); }

Json encode_summary(const std::vector<Result>& results) { return summary_json(results); }

Json encode(const Run& run) {
  FieldWriter field;
  field("schema", report::kSchema);
  report::Fields<Run>::visit(run, field);
  field.object["summary"] = summary_json(run.results);
  return std::move(field.object);
}

std::string to_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

void write_run_json(const Run& run, const std::function<void(std::string_view)>& write) {
  Json frame = encode(Run{run.seed, run.device, run.versions, {}});
  frame["summary"] = summary_json(run.results);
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
  Json json = {{"schema", report::kSchema}};
  for (const auto& [name, value] : header) json[name] = value;
  json["results"] = FieldWriter::write(results);
  json["summary"] = summary_json(results);
  return to_text(json, kDocumentIndent);
}

std::string listing_json(const std::vector<TaskListing>& tasks) {
  Json json = {{"schema", report::kSchema}, {"tasks", Json::array()}};
  for (const TaskListing& task : tasks) json["tasks"].push_back(listed_task_json(task));
  return to_text(json, kDocumentIndent);
}

}  // namespace kbench
