#pragma once

#include <kbench/bind.h>
#include <kbench/callable.h>

namespace c10 {
inline namespace kbench_stand_in {

// The best for a tensor on the device come first. Those from CPU on never serve for one.
enum class DispatchKey {
  CUDA,
  CompositeExplicitAutograd,
  CompositeImplicitAutograd,
  CatchAll,
  AutogradCUDA,
  Autograd,
  CPU,
  HIP,
  Meta
};

}  // namespace kbench_stand_in
}  // namespace c10

namespace kbench::stand_in {

// A schema has no narrower numbers than these.
template <class T>
struct IsSchemaType
    : std::bool_constant<!std::is_arithmetic_v<T> || std::is_same_v<T, bool> ||
                         std::is_same_v<T, std::int64_t> || std::is_same_v<T, double>> {};
template <class T>
struct IsSchemaType<std::optional<T>> : IsSchemaType<T> {};
template <class T>
struct IsSchemaType<std::vector<T>> : IsSchemaType<T> {};

// A schema's Tensor[] is a list, though pybind11 knows no TensorList.
template <>
struct Caster<at::TensorList> {
  static constexpr const char* kKind = "other";
  static bool accepts(Handle value, bool convert);
  static at::TensorList load(Handle value);
};

}  // namespace kbench::stand_in

namespace torch {
inline namespace kbench_stand_in {

class Library {
 public:
  Library(const char* space, c10::DispatchKey key) : space_(space), key_(key) {}

  Library& def(const char* schema);
  template <class Function>
  Library& def(const char* name_or_schema, Function&& function) {
    return def(name_or_schema).impl(name_or_schema, function);
  }
  template <class Function>
  Library& impl(const char* name, Function&& function) {
    return impl(name, key_, function);
  }
  template <class Function>
  Library& impl(const char* name, c10::DeviceType device, Function&& function) {
    const bool is_cuda = device == c10::kCUDA;
    return impl(name, is_cuda ? c10::DispatchKey::CUDA : c10::DispatchKey::CPU, function);
  }
  template <class Function>
  Library& impl(const char* name, c10::DispatchKey key, Function&& function) {
    using Signature = ::kbench::stand_in::SignatureOf<Function>;
    static_assert(Signature::template kAllPass<::kbench::stand_in::IsSchemaType>,
                  "An operator's numbers must be int64_t, double or bool");
    return add(name, key, Signature::erase(function));
  }

 private:
  Library& add(const char* name, c10::DispatchKey key,
               const ::kbench::stand_in::Callable& callable);

  const char* space_;
  c10::DispatchKey key_;
};

}  // namespace kbench_stand_in
}  // namespace torch

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KBENCH_LIBRARY(space, key, variable, bind)                                     \
  static void bind(::torch::Library&);                                                 \
  KBENCH_ON_LOAD(::torch::Library bound(#space, ::c10::DispatchKey::key); bind(bound)) \
  void bind(::torch::Library& variable)
// NOLINTEND(bugprone-macro-parentheses)
#define TORCH_LIBRARY_IMPL(space, key, variable) \
  KBENCH_LIBRARY(space, key, variable, KBENCH_JOIN(kbench_bind_library_, __LINE__))
#define TORCH_LIBRARY(space, variable) TORCH_LIBRARY_IMPL(space, CatchAll, variable)
#define TORCH_LIBRARY_FRAGMENT(space, variable) TORCH_LIBRARY(space, variable)
#define TORCH_FN(function) (function)
