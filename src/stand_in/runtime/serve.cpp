// The commands `load` and `call`.
#include "binding/functions.h"
#include "sandbox/entry_points.h"

namespace kbench::stand_in {
namespace {

std::map<int, std::vector<BoundFunction>> functions_by_library;

Json describe_parameter(const BoundParameter& parameter) {
  Json described{{"kind", parameter.kind}};
  if (!parameter.dtype.empty()) described["dtype"] = parameter.dtype;
  if (!parameter.name.empty()) {
    described["name"] = parameter.name;
    described["has_default"] = static_cast<bool>(parameter.default_value);
  }
  return described;
}

Json serve_load(const Json& command) {
  const int library = command.at("library");
  load_library(library, from_hex(command.at("binary")));
  Json functions = Json::array();
  for (const BoundFunction& function : functions_by_library[library] = take_bound_functions()) {
    Json parameters = Json::array();
    for (const BoundParameter& one : function.parameters) {
      parameters.push_back(describe_parameter(one));
    }
    functions.push_back({{"name", function.name}, {"parameters", parameters}});
  }
  return {{"functions", functions}};
}

Json serve_call(const Json& command) {
  const Handle args = value_from_json(command.value("args", Json::array()));
  const pybind11::object kwargs(
      value_from_json({{"dict", command.value("kwargs", Json::object())}}));
  const auto& functions = functions_by_library.at(command.at("library"));
  return {
      {"value", value_to_json(call_overloads(functions, command.at("function"), args, kwargs))}};
}

Json raised(const char* message, const void* exception) {
  const Json place = place_of_throw(exception);
  return {{"raised", {{"message", message}, {"at", place.is_null() ? Json::array() : place}}}};
}

// The text lasts until the next command.
const char* answer(Json (*serve)(const Json&), const char* command) {
  static std::string text;
  Json reply;
  try {
    reply = serve(Json::parse(command));
  } catch (const std::exception& error) {
    reply = raised(error.what(), dynamic_cast<const void*>(&error));
  } catch (...) {
    reply = raised("Caught an unknown exception!", nullptr);
  }
  text = reply.dump(-1, ' ', false, Json::error_handler_t::replace);
  return text.c_str();
}

}  // namespace
}  // namespace kbench::stand_in

const char* kbench_load(const char* command) {
  return kbench::stand_in::answer(kbench::stand_in::serve_load, command);
}

const char* kbench_call(const char* command) {
  return kbench::stand_in::answer(kbench::stand_in::serve_call, command);
}
