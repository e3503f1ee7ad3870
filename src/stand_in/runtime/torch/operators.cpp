// A body for each row of the table of operators, and for C++'s own operators.
#include <boost/preprocessor/punctuation/comma_if.hpp>
#include <boost/preprocessor/seq/for_each_i.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>

#include "dispatch.h"

namespace at::inline kbench_stand_in {

using kbench::stand_in::dispatch;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KBENCH_PARAMETER(round, unused, index, type) BOOST_PP_COMMA_IF(index) type argument##index
#define KBENCH_ARGUMENT(round, unused, index, type) argument##index,
#define KBENCH_EACH(make, ...) \
  __VA_OPT__(BOOST_PP_SEQ_FOR_EACH_I(make, , BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__)))
#define KBENCH_PARAMETERS(...) KBENCH_EACH(KBENCH_PARAMETER, __VA_ARGS__)
#define KBENCH_ARGUMENTS(...) KBENCH_EACH(KBENCH_ARGUMENT, __VA_ARGS__)

#define KBENCH_FUNCTION(result, name, overload, ...)                           \
  result name(KBENCH_PARAMETERS(__VA_ARGS__)) {                                \
    return dispatch<result>(#name, overload, {KBENCH_ARGUMENTS(__VA_ARGS__)}); \
  }
#define KBENCH_METHOD(result, name, overload, ...)                                    \
  result Tensor::name(KBENCH_PARAMETERS(__VA_ARGS__)) const {                         \
    return dispatch<result>(#name, overload, {*this, KBENCH_ARGUMENTS(__VA_ARGS__)}); \
  }
#define KBENCH_OUT(name, overload, ...)                                                          \
  Tensor& name##_out(Tensor& out, KBENCH_PARAMETERS(__VA_ARGS__)) {                              \
    if (dispatch(#name, overload, {KBENCH_ARGUMENTS(__VA_ARGS__) out}).sizes() != out.sizes()) { \
      kbench::stand_in::report_unsupported(#name "_out(), where it must resize its output");     \
    }                                                                                            \
    return out;                                                                                  \
  }
#define KBENCH_DEFAULT(...)
#include <kbench/operators/table.h>

#define KBENCH_ROW(op, method)                                                               \
  Tensor operator op(const Tensor& left, const Tensor& right) { return left.method(right); } \
  Tensor operator op(const Tensor& left, const Scalar& right) { return left.method(right); }
KBENCH_TENSOR_OPERATORS(KBENCH_ROW)
#undef KBENCH_ROW

#define KBENCH_SWAPPED(op, method) \
  Tensor operator op(const Scalar& left, const Tensor& right) { return right.method(left); }
// PyTorch fills a tensor with the number, so the result has the right one's type.
#define KBENCH_FILLED(op, method)                               \
  Tensor operator op(const Scalar& left, const Tensor& right) { \
    return full_like(right, left).method(right);                \
  }
// NOLINTEND(bugprone-macro-parentheses)
KBENCH_SWAPPED(+, add)
KBENCH_SWAPPED(*, mul)
KBENCH_SWAPPED(&, bitwise_and)
KBENCH_SWAPPED(|, bitwise_or)
KBENCH_SWAPPED(^, bitwise_xor)
KBENCH_SWAPPED(<, gt)
KBENCH_SWAPPED(<=, ge)
KBENCH_SWAPPED(>, lt)
KBENCH_SWAPPED(>=, le)
KBENCH_SWAPPED(==, eq)
KBENCH_SWAPPED(!=, ne)
KBENCH_FILLED(-, sub_)
KBENCH_FILLED(/, div_)
KBENCH_FILLED(%, remainder_)

Tensor Tensor::where(const Tensor& condition, const Tensor& other) const {
  return at::where(condition, *this, other);
}

Tensor Tensor::where(const Tensor& condition, const Scalar& other) const {
  return at::where(condition, *this, other);
}

kbench::stand_in::TensorPair var_mean(const Tensor& self, int dim) {
  return var_mean(self, IntArrayRef{dim});
}

kbench::stand_in::TensorPair std_mean(const Tensor& self, int dim) {
  return std_mean(self, IntArrayRef{dim});
}

}  // namespace at::inline kbench_stand_in
