#include "evaluator/operations.h"

#include "evaluator/containers.h"
#include "evaluator/numbers.h"
#include "evaluator/run.h"
#include "tensors/operators.h"

namespace kbench::python {
namespace {

// What torch.Tensor's special methods call. The order is Op's.
struct TensorOperator {
  const char* plain;
  const char* in_place = nullptr;
  const char* swapped = nullptr;  // With a number on the left, it takes the tensor first.
};

constexpr std::array<TensorOperator, 19> kTensorOperators{{
    {"bitwise_or", "bitwise_or_", "bitwise_or"},
    {"bitwise_xor", "bitwise_xor_", "bitwise_xor"},
    {"bitwise_and", "bitwise_and_", "bitwise_and"},
    {"__lshift__", "__ilshift__"},
    {"__rshift__", "__irshift__"},
    {"add", "add_", "add"},
    {"sub", "sub_", "rsub"},
    {"mul", "mul_", "mul"},
    {"div", "div_"},
    {"floor_divide", "floor_divide_"},
    {"remainder", "remainder_"},
    {"matmul"},
    {"pow", "pow_"},
    {"lt", nullptr, "gt"},
    {"le", nullptr, "ge"},
    {"gt", nullptr, "lt"},
    {"ge", nullptr, "le"},
    {"eq", nullptr, "eq"},
    {"ne", nullptr, "ne"},
}};

const TensorOperator& tensor_operator(Op op) {
  return kTensorOperators.at(static_cast<std::size_t>(op));
}

bool is_arithmetic(const Object& object) { return object.is<at::Tensor>() || is_number(object); }

Object apply_to_tensors(Op op, const Object& left, const Object& right) {
  const TensorOperator& names = tensor_operator(op);
  if (!left.is<at::Tensor>()) {
    if (names.swapped != nullptr) return call_operator(names.swapped, {right, left});
    if (op == Op::divide) return call_operator("mul", {call_operator("reciprocal", {right}), left});
    if (op == Op::shift_left) return call_operator("bitwise_left_shift", {left, right});
    if (op == Op::shift_right) return call_operator("bitwise_right_shift", {left, right});
  }
  return call_operator(names.plain, {left, right});
}

template <class... T>
bool holds_equal(const Object& left, const Object& right) {
  return ((left.is<T>() && right.is<T>() && *left.as<T>() == *right.as<T>()) || ...);
}

// For the objects that are not copied by value.
bool is_same_object(const Object& left, const Object& right) {
  if (left.type_index() != right.type_index()) return false;
  if (left.is<at::Tensor>()) return left.as<at::Tensor>()->is_same(*right.as<at::Tensor>());
  if (left.is<at::ScalarType>()) {
    const at::ScalarType first = Run::current().observe(*left.as<at::ScalarType>());
    return first == Run::current().observe(*right.as<at::ScalarType>());
  }
  return left.is<None, Ellipsis>() ||
         holds_equal<bool, SequencePtr, DictPtr, CallablePtr, IteratorPtr, at::Layout,
                     at::MemoryFormat, at::Generator>(left, right);
}

bool is_identical(const Object& left, const Object& right) {
  const bool is_copied =
      left.is<Int, double, Complex, std::string, Message, Range, Slice, Package, at::Device>();
  if (is_copied && left.type_index() == right.type_index()) {
    refuse("'is' between two of " + type_name(left) + " depends on the interpreter: write '=='");
  }
  return is_same_object(left, right);
}

Object compare_sequences(Op op, const Object& first, const Object& second) {
  const Nesting nesting;
  const Objects left = items_of(first);
  const Objects right = items_of(second);
  const bool is_equality = op == Op::equal || op == Op::not_equal;
  if (is_equality && left.size() != right.size() && type_name(first) == "list") {
    return op == Op::not_equal;
  }
  for (std::size_t i = 0; i < left.size() && i < right.size(); ++i) {
    if (is_same_or_equal(left[i], right[i])) continue;
    return is_equality ? Object(op == Op::not_equal) : apply_operator(op, left[i], right[i]);
  }
  return apply_to_numbers(op, Int{left.size()}, Int{right.size()});
}

bool are_like_sequences(const Object& left, const Object& right) {
  return left.is<SequencePtr>() && type_name(left) == type_name(right);
}

Object compare_others(Op op, const Object& left, const Object& right) {
  if (are_like_sequences(left, right)) return compare_sequences(op, left, right);
  const bool is_undecided =
      left.is<Message>() || right.is<Message>() ||
      (left.type_index() == right.type_index() && left.is<Slice, DictPtr, Package>());
  if (is_undecided || (op != Op::equal && op != Op::not_equal)) refuse_operands(op, left, right);
  if (left.is<Range>() && right.is<Range>()) {
    return compare_sequences(op, left, right);
  }
  const bool equal =
      is_same_object(left, right) || holds_equal<std::string, at::Device>(left, right);
  return equal == (op == Op::equal);
}

bool contains(const Object& container, const Object& item) {
  if (container.is<at::Tensor>()) {
    if (!is_arithmetic(item)) refuse_operands(Op::in, item, container);
    return is_true(call_operator("any", {apply_operator(Op::equal, item, container)}));
  }
  if (const auto* text = container.as<std::string>()) {
    if (!item.is<std::string>()) refuse_operands(Op::in, item, container);
    return text->find(*item.as<std::string>()) != std::string::npos;
  }
  const IteratorPtr items = iterate(container);
  while (const std::optional<Object> one = items->next()) {
    if (is_same_or_equal(*one, item)) return true;
  }
  return false;
}

Object like(const Object& sequence, Objects items) {
  check_length(items.size());
  return (*sequence.as<SequencePtr>())->is_list ? make_list(std::move(items))
                                                : make_tuple(std::move(items));
}

Objects joined(Objects items, const Objects& more) {
  items.insert(items.end(), more.begin(), more.end());
  return items;
}

Objects repeated(const Object& sequence, const Object& times) {
  const Objects once = items_of(sequence);
  const Int count = once.empty() ? 0 : to_int64(times);
  check_length(count * once.size());
  Objects items;
  for (Int i = 0; i < count; ++i) items = joined(std::move(items), once);
  return items;
}

Object combine_others(Op op, const Object& left, const Object& right) {
  if (op == Op::add && are_like_sequences(left, right)) {
    return like(left, joined(items_of(left), items_of(right)));
  }
  if (op == Op::multiply && left.is<SequencePtr>()) return like(left, repeated(left, right));
  if (op == Op::multiply && right.is<SequencePtr>()) return like(right, repeated(right, left));
  const std::string* text = text_in(left);
  if (text != nullptr && op == Op::remainder) return Message{*text};
  if (text == nullptr || op != Op::add || text_in(right) == nullptr) {
    refuse_operands(op, left, right);
  }
  std::string both = *text + *text_in(right);
  check_length(both.size());
  return left.is<Message>() || right.is<Message>() ? Object(Message{both}) : Object(both);
}

}  // namespace

Object apply_operator(Op op, const Object& left, const Object& right) {
  if (op == Op::in || op == Op::not_in) return contains(right, left) == (op == Op::in);
  if (op == Op::is || op == Op::is_not) return is_identical(left, right) == (op == Op::is);
  if (is_number(left) && is_number(right)) return apply_to_numbers(op, left, right);
  if (is_arithmetic(left) && is_arithmetic(right)) return apply_to_tensors(op, left, right);
  return op >= Op::less ? compare_others(op, left, right) : combine_others(op, left, right);
}

Object apply_in_place(Op op, const Object& left, const Object& right) {
  if (left.is<at::Tensor>() && tensor_operator(op).in_place != nullptr) {
    return call_operator(tensor_operator(op).in_place, {left, right});
  }
  const auto* list = left.as<SequencePtr>();
  if (list == nullptr || !(*list)->is_list || (op != Op::add && op != Op::multiply)) {
    return apply_operator(op, left, right);
  }
  if (op == Op::multiply) {
    (*list)->items = repeated(left, right);
  } else {
    const Objects more = items_of(right);
    check_length((*list)->items.size() + more.size());
    (*list)->items = joined(std::move((*list)->items), more);
  }
  return left;
}

Object apply_unary(std::string_view symbol, const Object& operand) {
  if (symbol == "not") return !is_true(operand);
  if (operand.is<at::Tensor>()) {
    if (symbol == "~") return call_operator("bitwise_not", {operand});
    return call_operator(symbol == "-" ? "neg" : "positive", {operand});
  }
  if (!is_number(operand)) refuse_type("a number or a tensor", operand);
  if (symbol == "~") return apply_to_numbers(Op::subtract, Int{-1}, to_index(operand));
  if (operand.is<bool, Int>()) return symbol == "-" ? -to_index(operand) : to_index(operand);
  if (symbol == "+") return operand;
  return operand.is<double>() ? Object(-to_real(operand)) : Object(-*operand.as<Complex>());
}

bool is_same_or_equal(const Object& left, const Object& right) {
  return is_same_object(left, right) || is_true(apply_operator(Op::equal, left, right));
}

}  // namespace kbench::python
