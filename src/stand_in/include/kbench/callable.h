#pragma once

#include <pybind11/cast.h>

// A C++ function that pybind11 or TORCH_LIBRARY binds, with its types erased.
namespace kbench::stand_in {

struct ParameterType {
  const char* kind;
  bool (*accepts)(Handle value, bool convert);
};

struct Callable {
  void* target;
  Handle (*invoke)(void* target, const Handle* arguments);
  c10::ArrayRef<ParameterType> parameters;
};

template <class T>
T& as_lvalue(T&& value) {
  return value;
}

template <class Result, class... Parameters>
struct Signature {
  static constexpr std::size_t kCount = sizeof...(Parameters);
  template <template <class> class Test>
  static constexpr bool kAllPass = (Test<std::decay_t<Parameters>>::value && ...);

  template <class Function>
  static Callable erase(Function function) {
    static constexpr ParameterType kTypes[]{
        {CasterOf<Parameters>::kKind, CasterOf<Parameters>::accepts}..., {}};
    return {new Function(function),
            invoker<Function>(std::make_index_sequence<kCount>()),
            {kTypes, kCount}};
  }

 private:
  template <class Function, std::size_t... I>
  static auto invoker(std::index_sequence<I...>) {
    return +[](void* target, [[maybe_unused]] const Handle* arguments) -> Handle {
      Function& function = *static_cast<Function*>(target);
      if constexpr (std::is_void_v<Result>) {
        function(static_cast<Parameters>(as_lvalue(CasterOf<Parameters>::load(arguments[I])))...);
        return pybind11::none();
      } else {
        return to_python(function(
            static_cast<Parameters>(as_lvalue(CasterOf<Parameters>::load(arguments[I])))...));
      }
    };
  }
};

template <class Result, class... Parameters>
Signature<Result, Parameters...> signature_of(Result (*)(Parameters...));
template <class Result, class Lambda, class... Parameters>
Signature<Result, Parameters...> signature_of(Result (Lambda::*)(Parameters...) const);
template <class Result, class Lambda, class... Parameters>
Signature<Result, Parameters...> signature_of(Result (Lambda::*)(Parameters...));
template <class Lambda>
auto signature_of(const Lambda&) -> decltype(signature_of(&Lambda::operator()));

template <class Function>
using SignatureOf = decltype(signature_of(std::declval<Function>()));

}  // namespace kbench::stand_in
