// The operators of ATen that host code reaches through the `op` request. Whoever includes this
// says what to make of a row, and of a default, by defining:
//
//   KBENCH_FUNCTION(result, name, overload, parameters...)   at::name
//   KBENCH_METHOD(result, name, overload, parameters...)     Tensor::name, without its `self`
//   KBENCH_OUT(name, overload, parameters...)                at::name_out, without its `out`
//   KBENCH_DEFAULT(value...)
//
// Parameters are in the schema's order, and have the very types that PyTorch gives them.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FUNCTION KBENCH_FUNCTION
#define METHOD KBENCH_METHOD
#define OUT KBENCH_OUT
#define BOTH(result, name, overload, ...)                             \
  FUNCTION(result, name, overload, TENSOR __VA_OPT__(, ) __VA_ARGS__) \
  METHOD(result, name, overload __VA_OPT__(, ) __VA_ARGS__)
#define UNARY(name) \
  BOTH(Tensor, name, "") METHOD(Tensor&, name##_, "") FUNCTION(Tensor&, name##_, "", Tensor&)
#define BINARY(name)                         \
  BOTH(Tensor, name, "Tensor", TENSOR)       \
  BOTH(Tensor, name, "Scalar", SCALAR)       \
  METHOD(Tensor&, name##_, "Tensor", TENSOR) \
  METHOD(Tensor&, name##_, "Scalar", SCALAR)

#define OR KBENCH_DEFAULT
#define NONE OR(::std::nullopt)
#define TENSOR const Tensor&
#define SCALAR const Scalar&
#define INTS IntArrayRef
#define TEXT ::std::string_view
#define MAYBE(type) ::std::optional<type>
#define MAYBE_TENSOR const MAYBE(Tensor)&
#define MAYBE_SCALAR const MAYBE(Scalar)&
#define MAYBE_INTS OptionalIntArrayRef
#define PAIR ::kbench::stand_in::TensorPair
#define TRIPLE ::kbench::stand_in::TensorTriple
#define LIST ::std::vector<Tensor>
// NOLINTEND(bugprone-macro-parentheses)

#include "factories.inc"
#include "layers.inc"
#include "pointwise.inc"
#include "reductions.inc"
#include "shapes.inc"

#undef FUNCTION
#undef METHOD
#undef OUT
#undef BOTH
#undef UNARY
#undef BINARY
#undef OR
#undef NONE
#undef TENSOR
#undef SCALAR
#undef INTS
#undef TEXT
#undef MAYBE
#undef MAYBE_TENSOR
#undef MAYBE_SCALAR
#undef MAYBE_INTS
#undef PAIR
#undef TRIPLE
#undef LIST
#undef KBENCH_FUNCTION
#undef KBENCH_METHOD
#undef KBENCH_OUT
#undef KBENCH_DEFAULT
