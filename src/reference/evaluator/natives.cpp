#include "evaluator/natives.h"

#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "evaluator/containers.h"
#include "evaluator/numbers.h"
#include "evaluator/run.h"
#include "python/tokens.h"
#include "tensors/operators.h"

namespace kbench::python {
namespace {

double parsed_real(const std::string& text) {
  char* end = nullptr;
  const double real = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0' || text.find_first_of("xX(") != std::string::npos) {
    refuse("'" + text + "' is not a number");
  }
  return real;
}

Object converted_to_int(const Object& value) {
  if (const auto* tensor = value.as<at::Tensor>()) {
    return converted_to_int(from_scalar(tensor->item()));
  }
  return value.is<double>() ? truncated(to_real(value)) : to_index(value);
}

Object absolute(const Object& value) {
  if (value.is<at::Tensor>()) return call_operator("abs", {value});
  if (value.is<Complex>()) return std::abs(*value.as<Complex>());
  if (value.is<double>()) return std::abs(to_real(value));
  return std::max(to_index(value), -to_index(value));
}

// Ties go to the even neighbour. printf rounds the exact value, as Python does.
Object rounded(const Object& value, const Object& digits) {
  if (!value.is<bool, Int, double>()) refuse_type("an int or a float", value);
  if (digits.is<None>()) {
    return value.is<double>() ? truncated(std::nearbyint(to_real(value))) : to_index(value);
  }
  if (to_index(digits) < 0) refuse("round() is supported only for digits after the point");
  if (!value.is<double>()) return to_index(value);
  std::array<char, 720> text{};
  std::snprintf(text.data(), text.size(), "%.*f",
                static_cast<int>(std::min<Int>(to_index(digits), 400)), to_real(value));
  return parsed_real(text.data());
}

bool is_instance(const Object& value, const Object& type) {
  if (type.is<SequencePtr>()) {
    const Nesting nesting;
    return std::ranges::any_of(items_of(type),
                               [&](const Object& one) { return is_instance(value, one); });
  }
  const std::string dotted = type.is<CallablePtr>() ? (*type.as<CallablePtr>())->name : "";
  const std::string name = dotted.substr(dotted.find('.') + 1);
  if (name == dotted || !is_one_of(name, {"bool", "int", "float", "complex", "str", "list", "tuple",
                                          "dict", "range", "slice", "Tensor", "dtype", "device"})) {
    refuse("isinstance() does not know this type");
  }
  return name == type_name(value) || (name == "int" && value.is<bool>()) ||
         (name == "str" && value.is<Message>());
}

Object zipped(Arguments arguments) {
  bool is_strict = false;
  for (const auto& [name, value] : arguments.keywords) {
    if (name != "strict") refuse("zip() has no parameter '" + name + "'");
    is_strict = is_true(value);
  }
  std::vector<IteratorPtr> sources(arguments.positional.size());
  std::ranges::transform(arguments.positional, sources.begin(), iterate);
  return make_iterator([sources, is_strict]() -> std::optional<Object> {
    const Nesting nesting;
    Objects row;
    for (const IteratorPtr& source : sources) {
      std::optional<Object> item = source->next();
      if (!item && !is_strict) return std::nullopt;
      if (item) row.push_back(std::move(*item));
    }
    if (row.empty()) return std::nullopt;
    if (row.size() != sources.size()) refuse("zip()'s arguments differ in length");
    return make_tuple(std::move(row));
  });
}

Object made_dict(const Arguments& arguments) {
  Object dict = std::make_shared<Dict>();
  for (const Object& source : arguments.positional) {
    for (const Object& item : items_of(source)) {
      const Objects pair =
          source.is<DictPtr>() ? Objects{item, get_item(source, item)} : items_of(item);
      if (pair.size() != 2) refuse("dict() takes pairs");
      set_item(dict, pair[0], pair[1]);
    }
  }
  for (const auto& [name, value] : arguments.keywords) set_item(dict, name, value);
  return dict;
}

void add_conversions(Natives& table) {
  table.add("builtins.bool", 1, 1, [](const Objects& a) { return is_true(a[0]); });
  table.add("builtins.int", 1, 1, [](const Objects& a) { return converted_to_int(a[0]); });
  table.add("builtins.float", 1, 1, [](const Objects& a) {
    return a[0].is<std::string>() ? parsed_real(*a[0].as<std::string>()) : to_real(a[0]);
  });
  table.add("builtins.complex", 2, 2,
            [](const Objects& a) { return Complex(to_real(a[0]), to_real(a[1])); });
  table.add("builtins.str", 1, 1, [](const Objects& a) {
    return text_in(a[0]) != nullptr ? a[0] : Object(Message{"<" + type_name(a[0]) + ">"});
  });
  table.add("str.format", 1, SIZE_MAX, [](const Objects& a) {
    if (text_in(a[0]) == nullptr) refuse_type("a string", a[0]);
    return Message{*text_in(a[0])};
  });
  table.add("builtins.list", 0, 1,
            [](const Objects& a) { return make_list(a.empty() ? a : items_of(a[0])); });
  table.add("builtins.tuple", 0, 1,
            [](const Objects& a) { return make_tuple(a.empty() ? a : items_of(a[0])); });
  table["builtins.dict"] = make_callable("builtins.dict", made_dict);
}

void add_iteration(Natives& table) {
  table.add("builtins.len", 1, 1, [](const Objects& a) { return length_of(a[0]); });
  table.add("builtins.iter", 1, 1, [](const Objects& a) { return iterate(a[0]); });
  table.add("builtins.next", 1, 2, [](const Objects& a) {
    if (!a[0].is<IteratorPtr>()) refuse_type("an iterator", a[0]);
    std::optional<Object> item = iterate(a[0])->next();
    if (!item && a.size() == 1) refuse("the iterator has no more items");
    return item ? *item : a[1];
  });
  table.add("builtins.range", 1, 3, [](const Objects& a) {
    if (a.size() == 1) return make_range(0, to_int64(a[0]), 1);
    return make_range(to_int64(a[0]), to_int64(a[1]), a.size() == 3 ? to_int64(a[2]) : 1);
  });
  table.add("builtins.slice", 1, 3, [](const Objects& a) {
    if (a.size() == 1) return make_slice({}, a[0], {});
    return make_slice(a[0], a[1], a.size() == 3 ? a[2] : Object());
  });
  table["builtins.zip"] = make_callable("builtins.zip", zipped);
}

Natives all_natives() {
  Natives table;
  add_conversions(table);
  add_iteration(table);
  table.add("builtins.abs", 1, 1, [](const Objects& a) { return absolute(a[0]); });
  table.add("builtins.round", 1, 2,
            [](const Objects& a) { return rounded(a[0], a.size() == 2 ? a[1] : Object()); });
  table.add("builtins.isinstance", 2, 2, [](const Objects& a) { return is_instance(a[0], a[1]); });
  add_class_natives(table);
  add_random_natives(table);
  add_math_natives(table);
  add_tensor_natives(table);
  return table;
}

}  // namespace

void Natives::add(const std::string& dotted, std::size_t least, std::size_t most,
                  std::function<Object(const Objects&)> body) {
  (*this)[dotted] = make_callable(dotted, [=, body = std::move(body)](const Arguments& arguments) {
    const std::size_t count = arguments.positional.size();
    if (arguments.keywords.empty() && count >= least && count <= most) {
      return body(arguments.positional);
    }
    refuse(dotted.substr(dotted.find('.') + 1) + "() takes " +
           (arguments.keywords.empty() ? "another number of arguments" : "no keywords") +
           " in a reference");
  });
}

const Natives& natives() {
  static const Natives table = all_natives();
  return table;
}

}  // namespace kbench::python
