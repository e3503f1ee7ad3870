// What host code can do with a py::object.
#include "python_value.h"

namespace kbench::stand_in {
namespace {

using Missing = PythonValue::Missing;

[[noreturn]] void fail_type(Handle value, const char* complaint) {
  if (type_of(value) == PythonType::tensor) {
    report_unsupported("Python's own operations on a tensor, from C++");
  }
  throw Traced<pybind11::type_error>(c10::str("'", type_name(value), "' object ", complaint));
}

bool are_equal(Handle left, Handle right) {
  return left.is(right) || value_to_json(left) == value_to_json(right);
}

// Null if a dict has no such key.
Handle* slot_of(Handle owner, Handle key) {
  PythonValue& value = value_of(owner);
  if (is_sequence(owner)) {
    const auto index = key.cast<std::size_t>();
    if (index >= value.items.size()) throw Traced<pybind11::index_error>("index out of range");
    return &value.items[index];
  }
  if (value.type != PythonType::dict) fail_type(owner, "is not subscriptable");
  for (auto& [name, item] : value.entries) {
    if (are_equal(name, key)) return &item;
  }
  return nullptr;
}

Handle item_of(Handle owner, Handle key) {
  if (const Handle* slot = slot_of(owner, key)) return *slot;
  return keep_value({.text = "KeyError: " + value_to_json(key).dump(), .missing = Missing::item});
}

// An object's attributes come as a dict. A tensor has the few that say nothing of its values.
Handle attributes_of(Handle owner) {
  const PythonValue& value = value_of(owner);
  if (value.type == PythonType::dict) return owner;
  const pybind11::dict attributes;
  if (value.type == PythonType::tensor) {
    attributes["data"] = owner;
    attributes["shape"] = pybind11::tuple(pybind11::cast(value.tensor.sizes()));
    attributes["dtype"] = value.tensor.scalar_type();
    attributes["device"] = value.tensor.device();
  }
  value_of(attributes).is_callers = true;
  return attributes;
}

PythonValue& changeable(Handle value) {
  if (value_of(value).is_callers) report_unsupported("changing a Python object from C++");
  return value_of(value);
}

Handle as_sequence(PythonType type, Handle items) {
  return type_of(items) == type ? items : make_sequence(type, {items.begin(), items.end()});
}

Handle nones(PythonType type, std::size_t count) {
  return make_sequence(type, std::vector<Handle>(count, pybind11::none()));
}

Handle as_text(Handle value) {
  if (type_of(value) == PythonType::text) return value;
  if (type_of(value) == PythonType::integer) return to_python(c10::str(value_of(value).whole));
  if (value.is_none()) return to_python("None");
  report_unsupported(c10::str("py::str() of a ", type_name(value)));
}

Handle as_boolean(Handle value) {
  const PythonValue& from = value_of(value);
  if (Caster<bool>::accepts(value, true)) return to_python(value.cast<bool>());
  return to_python(!from.items.empty() || !from.text.empty() || !from.option.is_null());
}

Handle as_integer(Handle value) {
  const bool is_real = type_of(value) == PythonType::real;
  return to_python(is_real ? static_cast<std::int64_t>(value_of(value).real)
                           : value.cast<std::int64_t>());
}

}  // namespace
}  // namespace kbench::stand_in

namespace pybind11::inline kbench_stand_in {

namespace own = kbench::stand_in;
using own::PythonType;

bool handle::is_none() const { return *this && own::type_of(*this) == PythonType::none; }
accessor handle::operator[](handle key) const { return {*this, key}; }
accessor handle::operator[](const char* key) const { return {*this, str(key)}; }
const handle* handle::end() const { return begin() + len(*this); }
object handle::call() const { own::report_unsupported("a call of Python from C++"); }

accessor handle::attr(const char* name) const {
  if (is_none()) own::fail_type(*this, c10::str("has no attribute '", name, "'").c_str());
  const accessor found(own::attributes_of(*this), str(name));
  if (found.ptr()->missing != own::Missing::nothing) {
    *found.ptr() = {.text = name, .missing = own::Missing::attribute};
  }
  return found;
}

const handle* handle::begin() const {
  if (!own::is_sequence(*this) && own::type_of(*this) != PythonType::dict) {
    own::fail_type(*this, "is not iterable");
  }
  return own::value_of(*this).items.data();
}

bool handle::has(handle item) const {
  return std::any_of(begin(), end(), [&](handle one) { return own::are_equal(one, item); });
}

accessor::accessor(handle owner, handle key)
    : object(own::item_of(owner, key)), owner_(owner), key_(key) {}

void accessor::set(handle value) {
  own::PythonValue& owner = own::changeable(owner_);
  object::operator=(object(value));
  if (handle* slot = own::slot_of(owner_, key_)) {
    *slot = value;
  } else {
    owner.items.push_back(key_);
    owner.entries.emplace_back(key_, value);
  }
}

none::none() {
  static const handle kNone = own::keep_value({});
  object::operator=(object(kNone));
}

bool_::bool_(bool value) : object(own::to_python(value)) {}
bool_::bool_(const object& value) : object(own::as_boolean(value)) {}
bool_::operator bool() const { return cast<bool>(); }
int_::int_(const object& value) : object(own::as_integer(value)) {}
float_::float_(double value) : object(own::to_python(value)) {}
float_::float_(const object& value) : float_(value.cast<double>()) {}
float_::operator float() const { return cast<float>(); }
float_::operator double() const { return cast<double>(); }
str::str(const char* text) : object(own::to_python(text)) {}
str::str(const std::string& text) : object(own::to_python(text)) {}
str::str(const object& value) : object(own::as_text(value)) {}
str::operator std::string() const { return cast<std::string>(); }

sequence::sequence(const object& items) : object(items) {
  if (!own::is_sequence(items)) own::fail_type(items, "is not a sequence");
}
size_t sequence::size() const { return len(*this); }
tuple::tuple(size_t size) : sequence(object(own::nones(PythonType::tuple, size))) {}
tuple::tuple(const object& items) : sequence(object(own::as_sequence(PythonType::tuple, items))) {}
list::list(size_t size) : sequence(object(own::nones(PythonType::list, size))) {}
list::list(const object& items) : sequence(object(own::as_sequence(PythonType::list, items))) {}
void list::push(handle item) { own::changeable(*this).items.push_back(item); }

dict::dict() : object(own::keep_value({.type = PythonType::dict})) {}
dict::dict(const object& items) : object(items) {
  if (own::type_of(items) != PythonType::dict) own::fail_type(items, "is not a dict");
}
size_t dict::size() const { return len(*this); }
const std::pair<handle, handle>* dict::begin() const { return ptr()->entries.data(); }
const std::pair<handle, handle>* dict::end() const { return begin() + size(); }

size_t len(handle value) {
  const own::PythonValue& from = own::value_of(value);
  if (from.type == PythonType::tensor) return from.tensor.size(0);
  if (from.type == PythonType::text) return from.text.size();
  if (!own::is_sequence(value) && from.type != PythonType::dict) {
    own::fail_type(value, "has no len()");
  }
  return from.items.size();
}

bool hasattr(handle owner, const char* name) { return own::attributes_of(owner).contains(name); }
object getattr(handle owner, const char* name) { return owner.attr(name); }
object getattr(handle owner, const char* name, handle otherwise) {
  return hasattr(owner, name) ? getattr(owner, name) : object(otherwise);
}

}  // namespace pybind11::inline kbench_stand_in
