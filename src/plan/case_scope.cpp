#include "case_scope.h"

#include <fmt/format.h>

#include <limits>

#include "arguments/scalar_bits.h"
#include "kbench/plan/layouts.h"

namespace kbench {
namespace {

template <class Compute>
std::variant<Value, std::exception_ptr> defer(const Compute& compute) {
  try {
    return Value(compute());
  } catch (const InputError&) {
    return std::current_exception();
  } catch (const NeedsConstants&) {
    return std::current_exception();
  }
}

Value force(const std::variant<Value, std::exception_ptr>& deferred) {
  if (const auto* fault = std::get_if<std::exception_ptr>(&deferred))
    std::rethrow_exception(*fault);
  return std::get<Value>(deferred);
}

// A literal without a suffix converts to whichever integer type or bool can hold it.
std::string template_literal(const Value& value) {
  const std::optional<std::int64_t> whole = whole_number(value);
  if (!whole) return to_string(value);
  if (*whole == std::numeric_limits<std::int64_t>::min()) return "(-9223372036854775807LL - 1)";
  return std::to_string(*whole);
}

}  // namespace

CaseScope::CaseScope(const KernelFile& file, const Case& which, const Target& target,
                     const Constants& constants)
    : file_(file),
      case_(which),
      target_(target_in_case(which, target)),
      constants_(constants),
      buffers_(file, which) {
  for (const Pragma& pragma : file.pragmas) {
    if (const auto* let = pragma.as<LetPragma>()) {
      lets_.emplace(let->name, defer([&] { return let->value.evaluate(*this); }));
    } else if (const auto* scratch = pragma.as<ScratchPragma>()) {
      scratch_counts_.emplace(scratch->name,
                              defer([&] { return scratch->count.evaluate_integer(*this); }));
    }
  }
  set_turn(0);
}

void CaseScope::set_turn(std::int64_t turn) {
  for (const Pragma& pragma : file_.pragmas) {
    if (const auto* loop = pragma.as<ForPragma>()) lets_[loop->index] = Value(turn);
  }
}

std::optional<Value> CaseScope::given_value(std::string_view name) const {
  if (const Dim* dim = find_dim(case_.dims, name)) {
    if (const auto* whole = std::get_if<std::int64_t>(&dim->value)) return *whole;
    if (const auto* real = std::get_if<double>(&dim->value)) return *real;
  }
  const auto builtin = builtin_values().find(name);
  if (builtin == builtin_values().end()) return std::nullopt;
  return std::int64_t{target_.*builtin->second};
}

std::optional<Value> CaseScope::pragma_value(std::string_view name) const {
  const auto let = lets_.find(name);
  return let == lets_.end() ? given_value(name) : force(let->second);
}

std::optional<Value> CaseScope::value(std::string_view name) const {
  if (const auto own = pragma_value(name)) return own;
  const auto constant = constants_.values.find(std::string(name));
  if (constant != constants_.values.end()) return constant->second;
  if (!constants_.complete) throw NeedsConstants();
  return std::nullopt;
}

std::optional<Shape> CaseScope::shape(std::string_view name) const {
  if (const auto count = scratch_counts_.find(name); count != scratch_counts_.end()) {
    return Shape{std::get<std::int64_t>(force(count->second))};
  }
  if (const PlannedBuffer* buffer = buffers_.find(name)) return buffer->tensor->shape;
  const Dim* dim = find_dim(case_.dims, name);
  if (dim == nullptr || !std::holds_alternative<Shape>(dim->value)) return std::nullopt;
  return std::get<Shape>(dim->value);
}

std::optional<Shape> CaseScope::strides(std::string_view name) const {
  const PlannedBuffer* buffer = buffers_.find(name);
  if (buffer == nullptr) return std::nullopt;
  return buffer->tensor != nullptr ? layout_of(*buffer->tensor).strides : Shape{1};
}

std::optional<std::size_t> CaseScope::element_size(std::string_view tensor) const {
  const PlannedBuffer* buffer = buffers_.find(tensor);
  if (buffer == nullptr) return std::nullopt;
  if (buffer->element.own_size) return static_cast<std::size_t>(bytes_per_element(*buffer));
  return size_of(buffer->element.dtype);
}

std::optional<bool> CaseScope::is_arch(std::string_view name) const {
  return name == target_.arch || name == base_arch(target_.arch);
}

std::int64_t CaseScope::bytes_per_element(const PlannedBuffer& buffer) const {
  const ElementType& element = buffer.element;
  return element.own_size ? element.own_size->evaluate_integer(*this) : element.bytes;
}

std::int64_t CaseScope::bytes_of(const PlannedBuffer& buffer) const {
  if (buffer.scratch == nullptr) return static_cast<std::int64_t>(span_bytes(*buffer.tensor));
  const std::int64_t count = shape(buffer.name)->front();
  std::int64_t bytes = 0;
  if (count < 0 || __builtin_mul_overflow(count, bytes_per_element(buffer), &bytes)) {
    throw InputError(buffer.scratch->count.where(),
                     fmt::format("scratch '{}' cannot have {} elements", buffer.name, count));
  }
  return bytes;
}

const Pragma* CaseScope::failed_requirement() const {
  // A later `require` may rule out the very case in which an earlier one has no value.
  std::exception_ptr fault;
  for (const Pragma& pragma : file_.pragmas) {
    const auto* require = pragma.as<RequirePragma>();
    try {
      if (require != nullptr && !is_true(require->condition.evaluate(*this))) return &pragma;
    } catch (const InputError&) {
      if (!fault) fault = std::current_exception();
    }
  }
  if (fault) std::rethrow_exception(fault);
  return nullptr;
}

bool CaseScope::fires(const LaunchPragma& launch) const {
  return !launch.condition || is_true(launch.condition->evaluate(*this));
}

std::string CaseScope::kernel_name(const LaunchPragma& launch) const {
  std::string name = launch.kernel;
  for (const TemplatePiece& piece : launch.template_arguments) name += spell(piece);
  return name;
}

std::string CaseScope::spell(const TemplatePiece& piece) const {
  if (const auto* text = std::get_if<std::string>(&piece)) return *text;
  if (const auto* dtype = std::get_if<DTypeOf>(&piece)) {
    return element_name(buffers_.find(dtype->tensor)->element);
  }
  if (const auto* bare = std::get_if<BareName>(&piece)) {
    const std::optional<Value> own = pragma_value(bare->name);
    return own ? template_literal(*own) : bare->name;
  }
  return template_literal(std::get<Expression>(piece).evaluate(*this));
}

}  // namespace kbench
