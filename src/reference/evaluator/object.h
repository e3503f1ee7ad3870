#pragma once

#include <ATen/core/Generator.h>
#include <ATen/core/Tensor.h>

#include <complex>
#include <functional>
#include <optional>
#include <variant>

#include "python/syntax.h"

// The values of a running reference.
namespace kbench::python {

struct None {};
struct Ellipsis {};
using Complex = std::complex<double>;

// A string that can only be shown, since its exact value is not worked out.
struct Message {
  std::string text;
};

struct Range {
  std::int64_t start = 0;
  std::int64_t step = 1;
  Int length = 0;
};

struct Slice {
  std::optional<std::int64_t> start;
  std::optional<std::int64_t> stop;
  std::optional<std::int64_t> step;
};

struct Package {
  std::string name;
};

struct Scope;
struct Sequence;
struct Dict;
struct Callable;
struct Iterator;
using SequencePtr = std::shared_ptr<Sequence>;
using DictPtr = std::shared_ptr<Dict>;
using CallablePtr = std::shared_ptr<const Callable>;
using IteratorPtr = std::shared_ptr<Iterator>;

template <class... Types>
class OneOf {
 public:
  OneOf() = default;
  // Only from exactly one of the types, so that nothing becomes a bool by accident.
  template <class T, class = std::enable_if_t<(std::is_same_v<T, Types> || ...)>>
  OneOf(T held) : held_(std::in_place_type<T>, std::move(held)) {}

  template <class T>
  [[nodiscard]] const T* as() const {
    return std::get_if<T>(&held_);
  }
  template <class... T>
  [[nodiscard]] bool is() const {
    return (std::holds_alternative<T>(held_) || ...);
  }
  [[nodiscard]] std::size_t type_index() const { return held_.index(); }

 private:
  std::variant<Types...> held_;
};

using Object = OneOf<None, bool, Int, double, Complex, std::string, Message, Ellipsis, Range, Slice,
                     SequencePtr, DictPtr, CallablePtr, IteratorPtr, Package, at::Tensor,
                     at::ScalarType, at::Device, at::Layout, at::MemoryFormat, at::Generator>;
using Objects = std::vector<Object>;

// A list or a tuple.
struct Sequence {
  Objects items;
  bool is_list = false;
  std::vector<std::string> fields;  // Of a named tuple.
};

struct Dict {
  std::vector<std::pair<Object, Object>> entries;
};

struct Arguments {
  Objects positional;
  std::vector<std::pair<std::string, Object>> keywords;
};

struct Callable {
  enum class Role { function, type, instance };
  std::string name;  // Dotted, for the library's.
  std::function<Object(Arguments)> call;
  Role role = Role::function;
  // The rest is of a class or an instance. The parent is its base, or its class.
  std::shared_ptr<Scope> members;
  CallablePtr parent;
};

struct Iterator {
  std::function<std::optional<Object>()> next;
};

// Ends the run. The reference's line is added where it is caught.
[[noreturn]] void refuse(const std::string& cause);
[[noreturn]] void refuse_type(const std::string& wanted, const Object& given);

Object make_list(Objects items);
Object make_tuple(Objects items, std::vector<std::string> fields = {});
Object make_iterator(std::function<std::optional<Object>()> next);
CallablePtr make_callable(std::string name, std::function<Object(Arguments)> call);
Object call(const Object& callee, Arguments arguments);

std::string type_name(const Object& object);
inline bool is_number(const Object& object) { return object.is<bool, Int, double, Complex>(); }
// Of a string or a message.
const std::string* text_in(const Object& object);

// Python's bool(), operator.index() and float(). Each also takes a tensor of one element.
bool is_true(const Object& object);
Int to_index(const Object& object);
double to_real(const Object& object);
std::int64_t to_int64(const Object& object);

at::Scalar to_scalar(const Object& number);
Object from_scalar(const at::Scalar& scalar);

}  // namespace kbench::python
