#pragma once

#include "tensor_state.h"

// Calls of ATen, made through the `op` request.
namespace kbench::stand_in {

struct OpArguments {
  void add(const Tensor& tensor);
  void add(const c10::Scalar& number);
  void add(c10::IntArrayRef numbers);
  void add(at::TensorList tensors);
  void add(std::string_view text);
  void add(c10::ScalarType type);
  void add(c10::MemoryFormat format);
  void add(const c10::TensorOptions& options);
  void add(at::Generator);
  void add(at::DimnameList);
  template <class T>
  requires std::is_arithmetic_v<T>
  void add(T number) { add(c10::Scalar(number)); }
  template <class T>
  void add(const std::optional<T>& value) {
    value ? add(*value) : values.push_back(nullptr);
  }

  Json values = Json::array();
  bool uses_device = false;
  bool mixes_in_host = false;  // A tensor on the host, other than a single number.
  Tensor first_on_host;
};

// A reference to an argument of any type, which keeps each of hundreds of operators small.
struct OpArgument {
  template <class T>
  OpArgument(const T& argument) : value(&argument), add_to(add_as<T>) {}
  template <class T>
  static void add_as(OpArguments& arguments, const void* value) {
    arguments.add(*static_cast<const T*>(value));
  }

  const void* value;
  void (*add_to)(OpArguments&, const void*);
};

std::vector<Tensor> run_op(const char* name, const char* overload,
                           std::initializer_list<OpArgument> arguments);

// A Result of Tensor& is the first argument.
template <class Result = Tensor>
[[gnu::noinline]] Result dispatch(const char* name, const char* overload,
                                  std::initializer_list<OpArgument> arguments) {
  std::vector<Tensor> results = run_op(name, overload, arguments);
  if constexpr (std::is_same_v<Result, Tensor>) {
    return results.at(0);
  } else if constexpr (std::is_same_v<Result, Tensor&>) {
    return *static_cast<Tensor*>(const_cast<void*>(arguments.begin()->value));
  } else if constexpr (std::is_same_v<Result, TensorPair>) {
    return {results.at(0), results.at(1)};
  } else if constexpr (std::is_same_v<Result, TensorTriple>) {
    return {results.at(0), results.at(1), results.at(2)};
  } else {
    return results;
  }
}

template <>
inline bool dispatch<bool>(const char* name, const char*, std::initializer_list<OpArgument>) {
  report_unsupported(c10::str(name, "(), which reads the device's data"));
}

}  // namespace kbench::stand_in
