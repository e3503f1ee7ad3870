#pragma once

#include <kbench/bind.h>
#include <kbench/callable.h>

namespace pybind11 {
inline namespace kbench_stand_in {

struct arg_v;

struct arg {
  constexpr explicit arg(const char* text = nullptr) : name(text) {}
  template <class T>
  arg_v operator=(const T& value) const;
  arg& noconvert(bool flag = true) {
    flag_noconvert = flag;
    return *this;
  }
  arg& none(bool = true) { return *this; }

  const char* name;
  bool flag_noconvert = false;
};

struct arg_v : arg {
  arg_v(const arg& named, handle fallback) : arg(named), value(fallback) {}
  arg_v& none(bool = true) { return *this; }

  handle value;
};

template <class T>
arg_v arg::operator=(const T& value) const {
  return {*this, ::kbench::stand_in::to_python(value)};
}

// These matter only to an interpreter, and there is none.
enum class return_value_policy { automatic, take_ownership, copy, move, reference };
struct gil_scoped_release {
  gil_scoped_release() {}
};
struct gil_scoped_acquire {
  gil_scoped_acquire() {}
};
template <class... Guards>
struct call_guard {};

class module_ : public dict {
 public:
  template <class Function, class... Extras>
  module_& def(const char* name, Function&& function, const Extras&... extras) {
    using Signature = ::kbench::stand_in::SignatureOf<Function>;
    constexpr std::size_t kNamed = (0 + ... + std::is_base_of_v<arg, Extras>);
    static_assert(kNamed == 0 || kNamed == Signature::kCount,
                  "The number of argument annotations does not match the number of function "
                  "arguments");
    add(name, Signature::erase(function));
    (annotate(extras), ...);
    return *this;
  }
  accessor doc() const { return attr("__doc__"); }

 private:
  static void add(const char* name, const ::kbench::stand_in::Callable& callable);
  static void annotate(const arg& parameter);
  static void annotate(const arg_v& parameter);
  static void annotate(const char*) {}
  static void annotate(return_value_policy) {}
  template <class... Guards>
  static void annotate(call_guard<Guards...>) {}
};

using module = module_;

template <class... Parameters>
struct OverloadCast {
  template <class Result>
  constexpr auto operator()(Result (*function)(Parameters...)) const {
    return function;
  }
};
template <class... Parameters>
constexpr OverloadCast<Parameters...> overload_cast{};

inline namespace literals {
constexpr arg operator""_a(const char* name, size_t) { return arg(name); }
}  // namespace literals

}  // namespace kbench_stand_in
}  // namespace pybind11

// NOLINTBEGIN(bugprone-macro-parentheses)
#define PYBIND11_MODULE(name, variable, ...)                           \
  static void kbench_bind_module(::pybind11::module_&);                \
  KBENCH_ON_LOAD(::pybind11::module_ bound; kbench_bind_module(bound)) \
  void kbench_bind_module([[maybe_unused]] ::pybind11::module_& variable)
// NOLINTEND(bugprone-macro-parentheses)
