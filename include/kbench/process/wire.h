#pragma once

#include <boost/preprocessor/repetition/enum_params.hpp>
#include <boost/preprocessor/repetition/repeat_from_to.hpp>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <tuple>
#include <variant>

// Records between processes of one build. Any plain struct travels whole, with no list of its
// fields to keep up.
namespace kbench::wire {

struct AnyField {
  template <class T>
  operator T() const;
};

template <class Record, class... Fields>
consteval std::size_t field_count() {
  if constexpr (requires { Record{Fields{}..., AnyField{}}; }) {
    return field_count<Record, Fields..., AnyField>();
  } else {
    return sizeof...(Fields);
  }
}

// Boost.PFR does this, but came after the oldest Boost that kbench builds with.
#define KBENCH_TIE(z, count, unused)                                          \
  auto tie_fields(auto& record, std::integral_constant<std::size_t, count>) { \
    auto& [BOOST_PP_ENUM_PARAMS(count, field)] = record;                      \
    return std::tie(BOOST_PP_ENUM_PARAMS(count, field));                      \
  }
BOOST_PP_REPEAT_FROM_TO(1, 48, KBENCH_TIE, )
#undef KBENCH_TIE

template <class Record>
auto fields_of(Record& record) {
  constexpr std::size_t kCount = field_count<std::remove_const_t<Record>>();
  if constexpr (kCount == 0) {
    return std::tuple();
  } else {
    return tie_fields(record, std::integral_constant<std::size_t, kCount>());
  }
}

template <class T>
concept Record = std::is_aggregate_v<T> && std::is_class_v<T> && !std::ranges::range<T>;

}  // namespace kbench::wire

namespace nlohmann {

template <kbench::wire::Record Record>
struct adl_serializer<Record> {
  static void to_json(json& packed, const Record& record) {
    packed = json::array();
    std::apply([&](const auto&... field) { (packed.emplace_back(field), ...); },
               kbench::wire::fields_of(record));
  }
  static void from_json(const json& packed, Record& record) {
    std::size_t index = 0;
    std::apply([&](auto&... field) { (packed.at(index++).get_to(field), ...); },
               kbench::wire::fields_of(record));
  }
};

template <class T>
struct adl_serializer<std::optional<T>> {
  static void to_json(json& packed, const std::optional<T>& value) {
    packed = value ? json(*value) : json();
  }
  static void from_json(const json& packed, std::optional<T>& value) {
    value = packed.is_null() ? std::nullopt : std::optional<T>(packed.get<T>());
  }
};

template <class... Types>
struct adl_serializer<std::variant<Types...>> {
  static void to_json(json& packed, const std::variant<Types...>& value) {
    packed =
        json::array({value.index(), std::visit([](const auto& one) { return json(one); }, value)});
  }
  static void from_json(const json& packed, std::variant<Types...>& value) {
    std::size_t index = 0;
    ((index++ == packed.at(0) ? void(value = packed.at(1).get<Types>()) : void()), ...);
  }
};

}  // namespace nlohmann

namespace kbench {

// MessagePack keeps NaN, and strings that are not text.
template <class Message>
std::string pack(const Message& message) {
  std::string bytes;
  nlohmann::json::to_msgpack(nlohmann::json(message), bytes);
  return bytes;
}

template <class Message>
Message unpack(const std::string& bytes) {
  return nlohmann::json::from_msgpack(bytes).get<Message>();
}

}  // namespace kbench
