#pragma once

#include <cmath>
#include <nlohmann/json.hpp>

#include "kbench/results/json.h"

namespace kbench {

// Writes records whose fields are declared with KBENCH_FIELD, and the values in them.
struct FieldWriter {
  Json object = Json::object();

  void plain(const std::string& name, const auto& value) { object[name] = write(value); }
  void required(const std::string& name, const auto& value) { plain(name, value); }
  void flattened(const std::string& /*name*/, const auto& record) { visit_fields(record, *this); }
  // JSON has only null for NaN and both infinities, so a text goes beside the number.
  void with_text(const std::string& name, double value);

  static Json write(double value) { return std::isfinite(value) ? Json(value) : Json(); }
  static Json write(std::monostate /*unset*/) { return nullptr; }
  static Json write(const Dims& dims);
  static Json write(const std::vector<std::pair<std::string, Shape>>& shapes);

  static Json write(const std::pair<double, double>& interval) {
    return Json::array({write(interval.first), write(interval.second)});
  }

  template <class T>
  static Json write(const std::optional<T>& value) {
    return value ? write(*value) : Json();
  }

  template <class... Types>
  static Json write(const std::variant<Types...>& value) {
    return std::visit([](const auto& held) { return write(held); }, value);
  }

  template <class T>
  static Json write(const std::vector<T>& values) {
    Json json = Json::array();
    for (const T& value : values) json.push_back(write(value));
    return json;
  }

  template <class T>
  static Json write(const std::map<std::string, T>& values) {
    Json json = Json::object();
    for (const auto& [name, value] : values) json[name] = write(value);
    return json;
  }

  template <class T>
  static Json write(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      return to_string(value);
    } else if constexpr (std::is_aggregate_v<T>) {
      FieldWriter writer;
      visit_fields(value, writer);
      return std::move(writer.object);
    } else {
      return value;
    }
  }
};

Json json_of(const auto& value) { return FieldWriter::write(value); }

}  // namespace kbench
