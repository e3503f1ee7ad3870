#include "case_planner.h"

#include <fmt/format.h>

#include "arguments/field_values.h"
#include "arguments/scalar_bits.h"
#include "check/launch_limits.h"
#include "kbench/compiler/fields.h"
#include "kbench/plan/layouts.h"
#include "loops.h"

namespace kbench {
namespace {

// The low bytes of a word, which come first on every target.
Blob word_blob(std::uint64_t bits, std::size_t bytes) {
  return {std::string(reinterpret_cast<const char*>(&bits), std::min(bytes, sizeof bits))};
}

Blob pointer_argument(const LaunchArgument& argument, const CaseScope& scope,
                      const Location& where) {
  const PointerArgument& pointer = *argument.pointer;
  const PlannedBuffer* buffer = scope.buffers().find(pointer.buffer);
  Blob blob = word_blob(0, sizeof(void*));
  if (buffer == nullptr) return blob;
  std::int64_t total = 0;
  for (const PointerOffset& offset : pointer.offsets) {
    std::int64_t bytes = offset.element_bytes ? offset.element_bytes->evaluate_integer(scope)
                                              : scope.bytes_per_element(*buffer);
    if (__builtin_mul_overflow(bytes, offset.elements.evaluate_integer(scope), &bytes) ||
        __builtin_add_overflow(total, bytes, &total)) {
      throw InputError(where, fmt::format("the offset in '{}' overflows", argument.text));
    }
  }
  // As in C, a pointer may rest just past the end.
  const std::int64_t size = scope.bytes_of(*buffer);
  if (total < 0 || total > size) {
    throw InputError(where, fmt::format("'{}' points outside '{}': to byte {} of {}", argument.text,
                                        buffer->name, total, size));
  }
  blob.pointers.push_back({0, {*scope.buffers().index_of(buffer->name), total}});
  return blob;
}

Blob scalar_argument(const Expression& number, const Parameter& parameter, const CaseScope& scope) {
  const Value value = number.evaluate(scope);
  if (const auto bits = scalar_bits(value, parameter.type.value())) {
    return word_blob(*bits, parameter.size);
  }
  throw InputError(
      number.where(),
      fmt::format("the argument '{}' is {}, which does not fit the parameter's type {}",
                  number.text(), to_string(value), parameter.spelling));
}

Blob plain_argument(const LaunchArgument& argument, const Parameter& parameter,
                    const CaseScope& scope, const Location& where) {
  return scope.buffers().is_pointer(argument) ? pointer_argument(argument, scope, where)
                                              : scalar_argument(*argument.number, parameter, scope);
}

Blob braced_argument(const std::vector<FieldValue>& fields, const Parameter& parameter,
                     const CaseScope& scope, const Location& where) {
  Blob whole{std::string(parameter.size, '\0')};
  for (const auto& [value, query] : fields) {
    if (value->is_braced) continue;
    const Field field = read_field(scope.value(query).value());
    const Blob part = plain_argument(*value, field.type, scope, where);
    whole.bytes.replace(field.offset, part.bytes.size(), part.bytes);
    for (const Blob::Pointer& pointer : part.pointers)
      whole.pointers.push_back({field.offset, pointer.place});
  }
  return whole;
}

LaunchStep launch_step(const LaunchPragma& launch, const Location& where, const CaseScope& scope,
                       const KernelIndex& kernels, const LaunchLimits& limits) {
  const std::string name = scope.kernel_name(launch);
  const CompiledKernel& kernel = kernels.at(name);
  LaunchSize size;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (axis < launch.grid.size()) size.grid[axis] = launch.grid[axis].evaluate_integer(scope);
    if (axis < launch.block.size()) size.block[axis] = launch.block[axis].evaluate_integer(scope);
  }
  size.shared_bytes = launch.shared_bytes.evaluate_integer(scope);
  if (const auto broken = broken_limit(size, kernel.resources, limits)) {
    throw InputError(where, *broken);
  }

  LaunchStep step;
  step.kernel = kernels.index_of(name);
  step.where = where;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    step.grid[axis] = static_cast<std::uint32_t>(size.grid[axis]);
    step.block[axis] = static_cast<std::uint32_t>(size.block[axis]);
  }
  step.shared_bytes = static_cast<std::uint32_t>(size.shared_bytes);
  for (std::size_t at = 0; at < launch.arguments.size(); ++at) {
    const LaunchArgument& argument = launch.arguments[at];
    const Parameter& parameter = kernel.parameters[at];
    step.arguments.push_back(
        argument.is_braced
            ? braced_argument(field_values(launch, name, at), parameter, scope, where)
            : plain_argument(argument, parameter, scope, where));
  }
  return step;
}

void refuse_gaps(const PlannedBuffer& buffer, std::string_view pragma, const Location& where) {
  if (buffer.tensor == nullptr || !has_gaps(*buffer.tensor)) return;
  throw InputError(where, fmt::format("`{}` would write the gaps of '{}', whose strides are {}: "
                                      "write it with a kernel",
                                      pragma, buffer.name, to_string(buffer.tensor->strides)));
}

FillStep zero_step(const ZeroPragma& zero, const Location& where, const CaseScope& scope) {
  const PlannedBuffer& buffer = *scope.buffers().find(zero.buffer);
  refuse_gaps(buffer, "zero", where);
  return {{*scope.buffers().index_of(zero.buffer)},
          static_cast<std::size_t>(scope.bytes_of(buffer))};
}

// A scratch buffer takes a tensor as it lies, gaps and all.
void refuse_reordering(const PlannedBuffer& to, const PlannedBuffer& from, const Location& where) {
  if (to.tensor == nullptr || from.tensor == nullptr) return;
  const TensorLayout target = layout_of(*to.tensor);
  const TensorLayout source = layout_of(*from.tensor);
  if (lie_alike(target, source) || (is_contiguous(target) && is_contiguous(source))) return;
  throw InputError(
      where, fmt::format("`copy` does not reorder: '{}' has the strides {}, and '{}' "
                         "has {}",
                         to.name, to_string(target.strides), from.name, to_string(source.strides)));
}

CopyStep copy_step(const CopyPragma& copy, const Location& where, const CaseScope& scope) {
  const Buffers& buffers = scope.buffers();
  refuse_gaps(*buffers.find(copy.to), "copy", where);
  refuse_reordering(*buffers.find(copy.to), *buffers.find(copy.from), where);
  const std::int64_t bytes = scope.bytes_of(*buffers.find(copy.from));
  const std::int64_t room = scope.bytes_of(*buffers.find(copy.to));
  if (bytes > room) {
    throw InputError(where, fmt::format("'{}' ({} bytes) does not fit into '{}' ({} bytes)",
                                        copy.from, bytes, copy.to, room));
  }
  return {{*buffers.index_of(copy.to)},
          {*buffers.index_of(copy.from)},
          static_cast<std::size_t>(bytes)};
}

CasePlan ready_plan(const KernelFile& file, CaseScope scope, const KernelIndex& kernels,
                    const LaunchLimits& limits) {
  CasePlan plan;
  Location last_launch;
  bool launched = false;
  for (const auto& [next, turn] : unroll_loops(file, scope)) {
    const Pragma& pragma = *next;
    scope.set_turn(turn);
    if (const auto* scratch = pragma.as<ScratchPragma>()) {
      const PlannedBuffer& buffer = *scope.buffers().find(scratch->name);
      plan.scratch.push_back(
          {buffer.name, buffer.element.dtype, static_cast<std::size_t>(scope.bytes_of(buffer))});
    } else if (const auto* zero = pragma.as<ZeroPragma>()) {
      plan.call.steps.emplace_back(zero_step(*zero, pragma.where, scope));
    } else if (const auto* copy = pragma.as<CopyPragma>()) {
      plan.call.steps.emplace_back(copy_step(*copy, pragma.where, scope));
    } else if (const auto* launch = pragma.as<LaunchPragma>()) {
      last_launch = pragma.where;
      if (!scope.fires(*launch)) continue;
      plan.call.steps.emplace_back(launch_step(*launch, pragma.where, scope, kernels, limits));
      launched = true;
    }
  }
  if (!launched && !has_empty_tensor(scope.which())) {
    throw InputError(last_launch, "no launch fires in this case: every `if` is false");
  }
  return plan;
}

}  // namespace

CasePlan plan_case(const KernelFile& file, const CaseScope& scope, const KernelIndex& kernels,
                   const LaunchLimits& limits) {
  try {
    if (const Pragma* failed = scope.failed_requirement()) {
      return {Failure{Status::skipped, "require",
                      fmt::format("{}: `require {}` is false", to_string(failed->where),
                                  failed->as<RequirePragma>()->condition.text())}};
    }
    return ready_plan(file, scope, kernels, limits);
  } catch (const InputError& error) {
    return {Failure{Status::launch_error, "limit", error.what()}};
  }
}

}  // namespace kbench
