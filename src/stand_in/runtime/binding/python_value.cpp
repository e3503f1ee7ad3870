#include "python_value.h"

namespace kbench::stand_in {
namespace {

Handle sequence_from_json(PythonType type, const Json& items) {
  PythonValue sequence{.type = type, .is_callers = true};
  for (const Json& item : items) sequence.items.push_back(value_from_json(item));
  return keep_value(std::move(sequence));
}

Handle dict_from_json(const Json& entries) {
  PythonValue dict{.type = PythonType::dict, .is_callers = true};
  for (const auto& [key, value] : entries.items()) {
    dict.items.push_back(to_python(key));
    dict.entries.emplace_back(dict.items.back(), value_from_json(value));
  }
  return keep_value(std::move(dict));
}

}  // namespace

Handle keep_value(PythonValue value) {
  static auto& kept = *new std::deque<PythonValue>;  // Static objects outlive any destructor.
  return Handle(&kept.emplace_back(std::move(value)));
}

PythonValue& value_of(Handle value) {
  if (!value) fail_cast("The Python object is null");
  PythonValue& found = *value.ptr();
  if (found.missing == PythonValue::Missing::item) throw Traced<pybind11::key_error>(found.text);
  // The real object may well have it.
  if (found.missing == PythonValue::Missing::attribute) {
    report_unsupported("the attribute " + found.text + " of a Python object");
  }
  return found;
}

PythonType type_of(Handle value) { return value_of(value).type; }

const char* type_name(Handle value) {
  constexpr std::array kNames{"None", "bool",  "int",  "float",  "str",
                              "list", "tuple", "dict", "Tensor", "option"};
  return kNames.at(static_cast<std::size_t>(type_of(value)));
}

bool is_sequence(Handle value) {
  return type_of(value) == PythonType::list || type_of(value) == PythonType::tuple;
}

Handle make_sequence(PythonType type, c10::ArrayRef<Handle> items) {
  return keep_value({.type = type, .items = items.vec()});
}

Handle value_from_json(const Json& value) {
  if (value.is_null()) return pybind11::none();
  if (value.is_boolean()) return to_python(value.get<bool>());
  if (value.is_number_integer()) return to_python(value.get<std::int64_t>());
  if (value.is_number()) return to_python(value.get<double>());
  if (value.is_string()) return to_python(value.get<std::string>());
  if (value.is_array()) return sequence_from_json(PythonType::list, value);
  if (value.contains("tuple")) return sequence_from_json(PythonType::tuple, value["tuple"]);
  if (value.contains("dict")) return dict_from_json(value["dict"]);
  if (value.contains("tensor")) return to_python(tensor_from_json(value));
  if (value.contains("real")) return to_python(std::stod(value["real"].get<std::string>()));
  return keep_value({.type = PythonType::option, .option = value});
}

Json value_to_json(Handle value) {
  const PythonValue& from = value_of(value);
  Json items = Json::array();
  for (const Handle item : from.items) items.push_back(value_to_json(item));
  Json entries = Json::object();
  for (const auto& [key, item] : from.entries) {
    entries[std::string(pybind11::str(key))] = value_to_json(item);
  }
  if (from.tensor.is_cpu()) report_unsupported("returning a tensor that is on the CPU");
  switch (from.type) {
    case PythonType::boolean:
      return from.whole != 0;
    case PythonType::integer:
      return from.whole;
    case PythonType::real:
      return real_to_json(from.real);
    case PythonType::text:
      return from.text;
    case PythonType::list:
      return items;
    case PythonType::tuple:
      return {{"tuple", items}};
    case PythonType::dict:
      return {{"dict", entries}};
    case PythonType::tensor:
      return tensor_to_json(from.tensor);
    default:
      return from.option;
  }
}

}  // namespace kbench::stand_in
