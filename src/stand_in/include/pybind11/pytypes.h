#pragma once

#include <ATen/core/Tensor.h>

namespace kbench::stand_in {

// A Python value. The runtime keeps each until the sandbox ends.
struct PythonValue;
enum class PythonType { none, boolean, integer, real, text, list, tuple, dict, tensor, option };

template <class T, class = void>
struct Caster;

}  // namespace kbench::stand_in

namespace pybind11 {
inline namespace kbench_stand_in {

using ssize_t = std::ptrdiff_t;
using size_t = std::size_t;
class object;
class accessor;

class handle {
 public:
  handle() = default;
  explicit handle(::kbench::stand_in::PythonValue* value) : value_(value) {}

  ::kbench::stand_in::PythonValue* ptr() const { return value_; }
  explicit operator bool() const { return value_ != nullptr; }
  bool is(const handle& other) const { return value_ == other.value_; }
  bool is_none() const;
  template <class T>
  T cast() const;
  accessor attr(const char* name) const;
  accessor operator[](handle key) const;
  accessor operator[](const char* key) const;
  template <class T>
  bool contains(const T& item) const;
  const handle* begin() const;
  const handle* end() const;
  template <class... Arguments>
  object operator()(const Arguments&...) const;

 private:
  bool has(handle item) const;
  object call() const;

  ::kbench::stand_in::PythonValue* value_ = nullptr;
};

class object : public handle {
 public:
  object() = default;
  explicit object(handle value) : handle(value) {}
};

// An item or an attribute, to read or to set. It is null if there is none yet.
class accessor : public object {
 public:
  accessor(handle owner, handle key);
  accessor(const accessor&) = default;
  void operator=(const accessor& value) { set(value); }
  template <class T>
  void operator=(const T& value);

 private:
  void set(handle value);

  handle owner_, key_;
};

// Each of these converts an object as Python's type of that name would, or throws.
class none : public object {
 public:
  none();
};

class bool_ : public object {
 public:
  bool_(bool value = false);
  bool_(const object& value);
  operator bool() const;
};

class int_ : public object {
 public:
  template <class T = int, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  int_(T value = 0);
  int_(const object& value);
  template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  operator T() const {
    return cast<T>();
  }
};

class float_ : public object {
 public:
  float_(double value = 0);
  float_(const object& value);
  operator float() const;
  operator double() const;
};

class str : public object {
 public:
  str(const char* text = "");
  str(const std::string& text);
  str(const object& value);
  explicit str(handle value) : str(object(value)) {}
  operator std::string() const;
};

class sequence : public object {
 public:
  sequence() = default;
  sequence(const object& items);
  size_t size() const;
  bool empty() const { return size() == 0; }
  template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  accessor operator[](T index) const {
    return handle::operator[](int_(index));
  }
};

class tuple : public sequence {
 public:
  explicit tuple(size_t size = 0);
  tuple(const object& items);
};

class list : public sequence {
 public:
  explicit list(size_t size = 0);
  list(const object& items);
  template <class T>
  void append(const T& item);

 private:
  void push(handle item);
};

class dict : public object {
 public:
  dict();
  dict(const object& items);
  size_t size() const;
  bool empty() const { return size() == 0; }
  const std::pair<handle, handle>* begin() const;
  const std::pair<handle, handle>* end() const;
};

size_t len(handle value);
bool hasattr(handle owner, const char* name);
object getattr(handle owner, const char* name);
object getattr(handle owner, const char* name, handle otherwise);

#define KBENCH_PYTHON_ERROR(name)            \
  struct name : std::runtime_error {         \
    using std::runtime_error::runtime_error; \
  };
KBENCH_PYTHON_ERROR(cast_error)
KBENCH_PYTHON_ERROR(index_error)
KBENCH_PYTHON_ERROR(key_error)
KBENCH_PYTHON_ERROR(type_error)
KBENCH_PYTHON_ERROR(value_error)
#undef KBENCH_PYTHON_ERROR

}  // namespace kbench_stand_in
}  // namespace pybind11
