#pragma once

#include <pybind11/cast.h>

#include "torch/tensor_state.h"

namespace kbench::stand_in {

struct PythonValue {
  PythonType type = PythonType::none;
  std::int64_t whole = 0;  // Of a boolean too.
  double real = 0;
  std::string text{};
  Tensor tensor{};
  Json option{};                // As the protocol writes it.
  std::vector<Handle> items{};  // Or a dict's keys.
  std::vector<std::pair<Handle, Handle>> entries{};
  bool is_callers = false;  // The caller would not see a change to it.
  // What `text` names was looked for, and is not there.
  enum class Missing { nothing, item, attribute } missing = Missing::nothing;
};

Handle keep_value(PythonValue value);
// Throws if there is none.
PythonValue& value_of(Handle value);
const char* type_name(Handle value);
Handle value_from_json(const Json& value);
Json value_to_json(Handle value);

// One of pybind11's errors, which can be traced to the user's line.
template <class Error>
struct Traced : Error {
  explicit Traced(const std::string& message) : Error(message) { note_throw(this); }
};

}  // namespace kbench::stand_in
