#pragma once

#include <pybind11/pytypes.h>

// C++ values to and from Python's, by pybind11's rules.
namespace kbench::stand_in {

using Handle = pybind11::handle;

PythonType type_of(Handle value);
bool is_sequence(Handle value);
Handle make_sequence(PythonType type, c10::ArrayRef<Handle> items);
bool fits_integer(Handle value, bool convert, std::int64_t least, std::uint64_t most);
[[noreturn]] void fail_cast(const char* complaint);

// A caster has a parameter's `kKind`, and `accepts`, `load` and `wrap`. Without `convert`, which is
// how overloads are tried first, it accepts only its own type. This one is for a type that Python
// does not know, which pybind11 refuses only when it is called.
template <class T, class>
struct Caster {
  static constexpr const char* kKind = "other";
  static bool accepts(Handle, bool) { return false; }
  static T load(Handle) { fail_cast("Unregistered type"); }
  static Handle wrap(const T&) { fail_cast("Unregistered type"); }
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KBENCH_CASTER(Type, kind)                    \
  template <>                                        \
  struct Caster<Type> {                              \
    static constexpr const char* kKind = kind;       \
    static bool accepts(Handle value, bool convert); \
    static Type load(Handle value);                  \
    static Handle wrap(Type const& value);           \
  };
// NOLINTEND(bugprone-macro-parentheses)
KBENCH_CASTER(at::Tensor, "tensor")
KBENCH_CASTER(bool, "boolean")
KBENCH_CASTER(std::int64_t, "integer")
KBENCH_CASTER(double, "real")
KBENCH_CASTER(c10::Scalar, "real")
KBENCH_CASTER(const char*, "other")
KBENCH_CASTER(std::string, "other")
KBENCH_CASTER(std::string_view, "other")
KBENCH_CASTER(c10::IntArrayRef, "other")
KBENCH_CASTER(c10::ScalarType, "other")
KBENCH_CASTER(c10::Device, "other")
KBENCH_CASTER(std::nullopt_t, "other")
#undef KBENCH_CASTER

template <class T>
using CasterOf = Caster<std::decay_t<T>>;

template <class T>
Handle to_python(const T& value) {
  return CasterOf<const T>::wrap(value);
}

template <>
struct Caster<float> : Caster<double> {
  static float load(Handle value) { return static_cast<float>(Caster<double>::load(value)); }
};

template <>
struct Caster<std::nullptr_t> {
  static Handle wrap(std::nullptr_t) { return pybind11::none(); }
};

template <class T>
struct Caster<T, std::enable_if_t<std::is_integral_v<T>>> : Caster<std::int64_t> {
  static bool accepts(Handle value, bool convert) {
    return fits_integer(value, convert, std::numeric_limits<T>::min(),
                        std::numeric_limits<T>::max());
  }
  static T load(Handle value) { return static_cast<T>(Caster<std::int64_t>::load(value)); }
};

template <class T>
struct Caster<T, std::enable_if_t<std::is_base_of_v<Handle, T>>> {
  static constexpr const char* kKind = "other";
  static bool accepts(Handle value, bool) {
    using namespace pybind11;
    const PythonType type = type_of(value);
    if (std::is_same_v<T, none>) return type == PythonType::none;
    if (std::is_same_v<T, bool_>) return type == PythonType::boolean;
    if (std::is_same_v<T, int_>) return type == PythonType::integer || type == PythonType::boolean;
    if (std::is_same_v<T, float_>) return type == PythonType::real;
    if (std::is_same_v<T, str>) return type == PythonType::text;
    if (std::is_same_v<T, tuple>) return type == PythonType::tuple;
    if (std::is_same_v<T, list>) return type == PythonType::list;
    if (std::is_same_v<T, dict>) return type == PythonType::dict;
    return !std::is_same_v<T, sequence> || is_sequence(value);
  }
  static T load(Handle value) {
    if constexpr (std::is_same_v<T, pybind11::none>) {
      return {};
    } else {
      return T(pybind11::object(value));
    }
  }
  static Handle wrap(Handle value) { return value; }
};

template <class T>
struct Caster<std::optional<T>> {
  static constexpr const char* kKind =
      std::is_same_v<T, at::Tensor> ? "optional_tensor" : Caster<T>::kKind;
  static bool accepts(Handle value, bool convert) {
    return value.is_none() || Caster<T>::accepts(value, convert);
  }
  static std::optional<T> load(Handle value) {
    if (value.is_none()) return std::nullopt;
    return Caster<T>::load(value);
  }
  static Handle wrap(const std::optional<T>& value) {
    return value ? to_python(*value) : pybind11::none();
  }
};

template <class List, std::ptrdiff_t kSize = -1, class T = typename List::value_type>
struct ListCaster {
  static constexpr const char* kKind = "other";
  static bool accepts(Handle items, bool convert) {
    if (!is_sequence(items) || (kSize >= 0 && items.end() - items.begin() != kSize)) return false;
    for (const Handle item : items) {
      if (!Caster<T>::accepts(item, convert)) return false;
    }
    return true;
  }
  static List load(Handle items) {
    List list{};
    for (const Handle& item : items) {
      if constexpr (kSize < 0) {
        list.push_back(Caster<T>::load(item));
      } else {
        list[&item - items.begin()] = Caster<T>::load(item);
      }
    }
    return list;
  }
  static Handle wrap(const List& items) {
    pybind11::list list;
    for (const T& item : items) list.append(item);
    return list;
  }
};
template <class T>
struct Caster<std::vector<T>> : ListCaster<std::vector<T>> {};
template <class T, std::size_t N>
struct Caster<std::array<T, N>> : ListCaster<std::array<T, N>, N> {};

template <class Tuple, class Indices = std::make_index_sequence<std::tuple_size_v<Tuple>>>
struct TupleCaster;
template <class Tuple, std::size_t... I>
struct TupleCaster<Tuple, std::index_sequence<I...>> {
  static constexpr const char* kKind = "other";
  static bool accepts(Handle items, bool convert) {
    return is_sequence(items) && pybind11::len(items) == sizeof...(I) &&
           (CasterOf<std::tuple_element_t<I, Tuple>>::accepts(items.begin()[I], convert) && ...);
  }
  static Tuple load(Handle items) {
    return {CasterOf<std::tuple_element_t<I, Tuple>>::load(items.begin()[I])...};
  }
  static Handle wrap(const Tuple& items) {
    return make_sequence(PythonType::tuple, {to_python(std::get<I>(items))...});
  }
};
template <class... T>
struct Caster<std::tuple<T...>> : TupleCaster<std::tuple<T...>> {};
template <class First, class Second>
struct Caster<std::pair<First, Second>> : TupleCaster<std::pair<First, Second>> {};

}  // namespace kbench::stand_in

namespace pybind11 {
inline namespace kbench_stand_in {

template <class T>
T cast(const handle& value) {
  using Caster = ::kbench::stand_in::CasterOf<T>;
  if (!std::is_base_of_v<handle, T> && !Caster::accepts(value, true)) {
    ::kbench::stand_in::fail_cast("Unable to cast Python instance to C++ type");
  }
  return Caster::load(value);
}
template <class T, std::enable_if_t<!std::is_base_of_v<handle, T>, int> = 0>
object cast(const T& value) {
  return object(::kbench::stand_in::to_python(value));
}

template <class T>
T reinterpret_borrow(handle value) {
  return cast<T>(value);
}

// Of any type but Python's own, pybind11 asks whether it is a bound class, and none here is.
template <class T>
bool isinstance(handle value) {
  return std::is_base_of_v<handle, T> && ::kbench::stand_in::Caster<T>::accepts(value, false);
}

template <class... T>
tuple make_tuple(const T&... items) {
  using namespace ::kbench::stand_in;
  return object(make_sequence(PythonType::tuple, {to_python(items)...}));
}

template <class T>
T handle::cast() const {
  return pybind11::cast<T>(*this);
}
template <class T>
bool handle::contains(const T& item) const {
  return has(::kbench::stand_in::to_python(item));
}
template <class... Arguments>
object handle::operator()(const Arguments&...) const {
  return call();
}
template <class T>
void accessor::operator=(const T& value) {
  set(::kbench::stand_in::to_python(value));
}
template <class T, std::enable_if_t<std::is_integral_v<T>, int>>
int_::int_(T value) : object(::kbench::stand_in::Caster<std::int64_t>::wrap(value)) {}
template <class T>
void list::append(const T& item) {
  push(::kbench::stand_in::to_python(item));
}

}  // namespace kbench_stand_in
}  // namespace pybind11
