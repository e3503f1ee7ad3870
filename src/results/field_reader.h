#pragma once

#include <fmt/core.h>

#include <limits>
#include <nlohmann/json.hpp>
#include <utility>

#include "kbench/results/json.h"

namespace kbench {

inline void expect_json(bool holds, const Json& json, std::string_view wanted) {
  if (!holds) throw InputError(fmt::format("expected {}, found {}", wanted, json.type_name()));
}

// The inverse of FieldWriter. It throws InputError, naming the field.
struct FieldReader {
  const Json& object;

  void plain(const std::string& name, auto& value) const {
    const auto found = object.find(name);
    if (found == object.end()) return;
    try {
      read(*found, value);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", name, error.cause()));
    }
  }
  void required(const std::string& name, auto& value) const {
    if (!object.contains(name)) throw InputError(fmt::format("the field '{}' is missing", name));
    plain(name, value);
  }
  void flattened(const std::string& /*name*/, auto& record) const { visit_fields(record, *this); }
  void with_text(const std::string& name, double& value) const {
    std::string text;
    plain(name, value);
    plain(name + "_text", text);
    if (text == "inf") value = std::numeric_limits<double>::infinity();
    if (text == "-inf") value = -std::numeric_limits<double>::infinity();
  }

  static void read(const Json& json, bool& value) {
    expect_json(json.is_boolean(), json, "true or false");
    value = json.get<bool>();
  }

  static void read(const Json& json, double& value) {
    expect_json(json.is_number() || json.is_null(), json, "a number");
    value = json.is_null() ? std::numeric_limits<double>::quiet_NaN() : json.get<double>();
  }

  static void read(const Json& json, std::string& value) {
    expect_json(json.is_string(), json, "a string");
    value = json.get<std::string>();
  }

  // A status from a later release is tolerated, and never taken for a verdict.
  static void read(const Json& json, Status& status) {
    status = parse_status(read_as<std::string>(json)).value_or(Status::not_run);
  }

  static void read(const Json& json, CaseKind& kind) {
    const auto text = read_as<std::string>(json);
    const auto parsed = parse_case_kind(text);
    if (!parsed) throw InputError(fmt::format("'{}' is not a kind of case", text));
    kind = *parsed;
  }

  static void read(const Json& json, std::pair<double, double>& interval) {
    expect_json(json.is_array() && json.size() == 2, json, "[low, high]");
    interval = {read_as<double>(json[0]), read_as<double>(json[1])};
  }

  static void read(const Json& json, Dims& dims) {
    for (const auto& [name, value] : members(json)) {
      Dim& dim = dims.emplace_back(Dim{name});
      if (value.is_array()) {
        dim.value = read_as<Shape>(value);
      } else if (value.is_number_integer()) {
        dim.value = read_as<std::int64_t>(value);
      } else {
        dim.value = read_as<double>(value);
      }
    }
  }

  static void read(const Json& json, std::vector<std::pair<std::string, Shape>>& shapes) {
    for (const auto& [name, shape] : members(json))
      shapes.emplace_back(name, read_as<Shape>(shape));
  }

  static void read(const Json& json, SettingValue& value) {
    if (json.is_boolean()) value = read_as<bool>(json);
    if (json.is_number()) value = read_as<double>(json);
    if (json.is_number_unsigned()) value = read_as<std::uint64_t>(json);
    if (json.is_string()) value = read_as<std::string>(json);
    if (json.is_array()) value = read_as<std::vector<std::string>>(json);
    if (json.is_object()) value = read_as<Defines>(json);
  }

  template <class T>
  static void read(const Json& json, std::map<std::string, T>& values) {
    for (const auto& [name, value] : members(json)) read(value, values[name]);
  }

  template <class T>
  static void read(const Json& json, std::optional<T>& value) {
    if (!json.is_null()) value = read_as<T>(json);
  }

  template <class T>
  static void read(const Json& json, std::vector<T>& values) {
    expect_json(json.is_array(), json, "an array");
    for (const Json& value : json) read(value, values.emplace_back());
  }

  template <class T>
  static void read(const Json& json, T& value) {
    if constexpr (std::is_aggregate_v<T>) {
      expect_json(json.is_object(), json, "an object");
      const FieldReader reader{json};
      visit_fields(value, reader);
    } else {
      expect_json(json.is_number_integer(), json, "a whole number");
      const bool fits = json.is_number_unsigned() ? std::in_range<T>(json.get<std::uint64_t>())
                                                  : std::in_range<T>(json.get<std::int64_t>());
      if (!fits) throw InputError(json.dump() + " is out of range");
      value = json.get<T>();
    }
  }

  template <class T>
  static T read_as(const Json& json) {
    T value{};
    read(json, value);
    return value;
  }

  static const Json::object_t& members(const Json& json) {
    expect_json(json.is_object(), json, "an object");
    return json.get_ref<const Json::object_t&>();
  }
};

}  // namespace kbench
