#include "evaluator/object.h"

#include <stdexcept>

#include "evaluator/containers.h"

namespace kbench::python {

void refuse(const std::string& cause) { throw std::runtime_error(cause); }

void refuse_type(const std::string& wanted, const Object& given) {
  refuse("expected " + wanted + ", not " + type_name(given));
}

Object make_list(Objects items) {
  return std::make_shared<Sequence>(Sequence{std::move(items), true});
}

Object make_tuple(Objects items, std::vector<std::string> fields) {
  return std::make_shared<Sequence>(Sequence{std::move(items), false, std::move(fields)});
}

Object make_iterator(std::function<std::optional<Object>()> next) {
  return std::make_shared<Iterator>(Iterator{std::move(next)});
}

CallablePtr make_callable(std::string name, std::function<Object(Arguments)> call) {
  return std::make_shared<const Callable>(Callable{std::move(name), std::move(call)});
}

Object call(const Object& callee, Arguments arguments) {
  const auto* callable = callee.as<CallablePtr>();
  if (callable == nullptr) refuse_type("a function", callee);
  return (*callable)->call(std::move(arguments));
}

std::string type_name(const Object& object) {
  // clang-format off
  static constexpr std::array kNames{  // In the order of Object's types.
      "None", "bool", "int", "float", "complex", "str", "formatted text", "ellipsis", "range",
      "slice", "tuple", "dict", "function", "iterator", "module", "Tensor", "dtype", "device",
      "layout", "memory_format", "Generator"};
  // clang-format on
  const auto* callable = object.as<CallablePtr>();
  if (callable != nullptr && (*callable)->role != Callable::Role::function)
    return (*callable)->role == Callable::Role::type ? "class" : "object";
  const auto* sequence = object.as<SequencePtr>();
  return sequence != nullptr && (*sequence)->is_list ? "list" : kNames.at(object.type_index());
}

const std::string* text_in(const Object& object) {
  const auto* message = object.as<Message>();
  return message != nullptr ? &message->text : object.as<std::string>();
}

bool is_true(const Object& object) {
  if (const auto* flag = object.as<bool>()) return *flag;
  if (const auto* tensor = object.as<at::Tensor>()) return tensor->is_nonzero();
  if (const auto* complex = object.as<Complex>()) return *complex != 0.0;
  if (is_number(object)) return to_real(object) != 0;
  if (object.is<std::string, Message, Range, SequencePtr, DictPtr>()) return length_of(object) > 0;
  return !object.is<None>();
}

Int to_index(const Object& object) {
  if (const auto* whole = object.as<Int>()) return *whole;
  if (const auto* flag = object.as<bool>()) return *flag ? 1 : 0;
  if (const auto* tensor = object.as<at::Tensor>()) return to_index(from_scalar(tensor->item()));
  refuse_type("an integer", object);
}

double to_real(const Object& object) {
  if (const auto* real = object.as<double>()) return *real;
  if (const auto* tensor = object.as<at::Tensor>()) return to_real(from_scalar(tensor->item()));
  if (!object.is<bool, Int>()) refuse_type("a real number", object);
  return static_cast<double>(to_index(object));
}

std::int64_t to_int64(const Object& object) {
  const Int whole = to_index(object);
  if (whole < INT64_MIN || whole > INT64_MAX) refuse("this integer needs more than 64 bits");
  return static_cast<std::int64_t>(whole);
}

at::Scalar to_scalar(const Object& number) {
  if (const auto* flag = number.as<bool>()) return *flag;
  if (const auto* real = number.as<double>()) return *real;
  if (const auto* complex = number.as<Complex>()) return c10::complex<double>(*complex);
  const Int whole = to_index(number);
  if (whole > INT64_MAX && whole <= UINT64_MAX) return static_cast<std::uint64_t>(whole);
  return to_int64(number);
}

Object from_scalar(const at::Scalar& scalar) {
  if (scalar.isBoolean()) return scalar.toBool();
  if (scalar.isFloatingPoint()) return scalar.toDouble();
  if (scalar.isComplex()) return Complex(scalar.toComplexDouble());
  return scalar.type() == at::kUInt64 ? Int{scalar.toUInt64()} : Int{scalar.toLong()};
}

}  // namespace kbench::python
