#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

struct __half;
struct __nv_bfloat16;
struct hip_bfloat16;
struct CUstream_st;

// Binds a launcher's extern "C" function. It needs nothing of PyTorch's.
namespace kbench::stand_in {

// Has `bind` called once the host half that is being loaded has been initialised.
bool bind_on_load(void (*bind)());

struct LauncherParameter {
  const char* kind;
  const char* dtype = nullptr;  // Of a pointer.
  std::int64_t least = 0;       // Of an integer.
  std::uint64_t most = 0;
};

struct LauncherArgument {
  std::int64_t whole;  // Or an address.
  double real;
};

using LauncherInvoker = void (*)(void (*function)(), const LauncherArgument* arguments);
void bind_launcher(const char* name, void (*function)(), LauncherInvoker invoke,
                   const LauncherParameter* parameters, std::size_t count);

template <class T>
constexpr const char* dtype_name() {
  if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool> && !std::is_same_v<T, char>) {
    constexpr const char* kNames[2][4]{{"uint8", "uint16", "uint32", "uint64"},
                                       {"int8", "int16", "int32", "int64"}};
    return kNames[std::is_signed_v<T>][__builtin_ctz(sizeof(T))];
  }
  if (std::is_same_v<T, bool>) return "bool";
  if (std::is_same_v<T, float>) return "float32";
  if (std::is_same_v<T, double>) return "float64";
  if (std::is_same_v<T, __half>) return "float16";
  if (std::is_same_v<T, __nv_bfloat16> || std::is_same_v<T, hip_bfloat16>) return "bfloat16";
  return nullptr;
}

template <class T>
constexpr LauncherParameter launcher_parameter() {
  if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    constexpr std::uint64_t kMost = ~std::uint64_t{0} >> (64 - 8 * sizeof(T) + std::is_signed_v<T>);
    return {"integer", nullptr, std::is_signed_v<T> ? ~static_cast<std::int64_t>(kMost) : 0, kMost};
  }
  if (std::is_same_v<T, bool>) return {"boolean"};
  if (std::is_same_v<T, CUstream_st*>) return {"stream"};
  if (std::is_floating_point_v<T>) return {"real"};
  if (!std::is_pointer_v<T>) return {"other"};
  return {"pointer", dtype_name<std::remove_cv_t<std::remove_pointer_t<T>>>()};
}

template <class T>
T launcher_argument([[maybe_unused]] LauncherArgument argument) {
  if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<T>(argument.whole);
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(argument.whole);
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(argument.real);
  } else {
    __builtin_trap();  // No argument is accepted for it.
  }
}

template <class Result, class... Parameters, std::size_t... I>
LauncherInvoker launcher_invoker(Result (*)(Parameters...), std::index_sequence<I...>) {
  return [](void (*function)(), [[maybe_unused]] const LauncherArgument* arguments) {
    reinterpret_cast<Result (*)(Parameters...)>(function)(
        launcher_argument<Parameters>(arguments[I])...);
  };
}

template <class Result, class... Parameters>
void bind_launcher(const char* name, Result (*function)(Parameters...)) {
  const LauncherParameter parameters[]{launcher_parameter<Parameters>()..., {}};
  bind_launcher(name, reinterpret_cast<void (*)()>(function),
                launcher_invoker(function, std::index_sequence_for<Parameters...>()), parameters,
                sizeof...(Parameters));
}

}  // namespace kbench::stand_in

#define KBENCH_JOIN_NOW(left, right) left##right
#define KBENCH_JOIN(left, right) KBENCH_JOIN_NOW(left, right)
#define KBENCH_ON_LOAD(...)                                                    \
  [[maybe_unused]] static const bool KBENCH_JOIN(kbench_bound_, __COUNTER__) = \
      ::kbench::stand_in::bind_on_load([] { __VA_ARGS__; });

#define KBENCH_BIND_LAUNCHER(name, function) \
  KBENCH_ON_LOAD(::kbench::stand_in::bind_launcher(name, function))
