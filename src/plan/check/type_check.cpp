#include "type_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "arguments/field_values.h"
#include "kbench/compiler/fields.h"

namespace kbench {
namespace {

// In a file that picks launches by dtype, those that do not fire may be meant for another type.
bool chooses_by_dtype(const KernelFile& file) {
  return std::any_of(file.pragmas.begin(), file.pragmas.end(), [](const Pragma& pragma) {
    const Expression* choice = nullptr;
    if (const auto* let = pragma.as<LetPragma>()) choice = &let->value;
    if (const auto* require = pragma.as<RequirePragma>()) choice = &require->condition;
    const auto* launch = pragma.as<LaunchPragma>();
    if (launch != nullptr && launch->condition) choice = &*launch->condition;
    return choice != nullptr && choice->text().find("dtype") != std::string::npos;
  });
}

std::string signature_of(const std::string& name, const CompiledKernel& kernel) {
  std::vector<std::string_view> types;
  types.reserve(kernel.parameters.size());
  for (const Parameter& parameter : kernel.parameters) types.emplace_back(parameter.spelling);
  return fmt::format("{}({})", name, fmt::join(types, ", "));
}

// What is wrong with passing the argument, or nothing.
std::string argument_fault(const LaunchArgument& argument, const Parameter& parameter,
                           const Buffers& buffers, bool check_elements) {
  const std::string& type = parameter.spelling;
  if (parameter.kind != Parameter::Kind::pointer &&
      (parameter.kind == Parameter::Kind::other || !parameter.type)) {
    return fmt::format(
        "cannot be passed as '{}': a struct or a vector is written in braces, such as {{x, N}}",
        type);
  }
  const bool is_pointer = buffers.is_pointer(argument);
  if (is_pointer != (parameter.kind == Parameter::Kind::pointer)) {
    return fmt::format("is a {}, but the parameter is '{}'", is_pointer ? "pointer" : "number",
                       type);
  }
  if (!is_pointer || argument.pointer->is_cast || parameter.points_to_void) return "";
  const PlannedBuffer* buffer = buffers.find(argument.pointer->buffer);
  if (buffer == nullptr || buffer->element.own_size) return "";
  const DType held = buffer->element.dtype;
  if (parameter.type && (!check_elements || same_kind_and_width(held, *parameter.type))) return "";
  if (is_tiny_float(held)) {
    const bool has_own_type = parse_cpp_type(cpp_name(held)) == held;
    return fmt::format(
        "points to {}, but the parameter is '{}'; take it as {}bytes, or cast it", to_string(held),
        type,
        has_own_type ? fmt::format("{}, as dtype({}), as ", cpp_name(held), buffer->name) : "");
  }
  return fmt::format("points to {}, but the parameter is '{}'; if that is meant, write ({}){}",
                     cpp_name(held), type, type, buffer->name);
}

std::string fields_fault(const std::vector<FieldValue>& fields, const CaseScope& scope,
                         bool check_elements) {
  for (const auto& [value, query] : fields) {
    const std::optional<Value> layout = scope.value(query);
    if (!layout) {
      return "does not fit the parameter: braces take a value for every field of a plain struct, "
             "an array or a vector, and one of those inside it has braces of its own";
    }
    if (value->is_braced) continue;
    const std::string fault =
        argument_fault(*value, read_field(*layout).type, scope.buffers(), check_elements);
    if (!fault.empty()) return fmt::format("has a field ({}) that {}", value->text, fault);
  }
  return "";
}

std::string launch_fault(const LaunchPragma& launch, const std::string& name,
                         const CompiledKernel& kernel, const CaseScope& scope,
                         bool check_elements) {
  const std::size_t count = launch.arguments.size();
  if (count != kernel.parameters.size()) {
    return fmt::format("the launch passes {} argument{}, not {}", count, count == 1 ? "" : "s",
                       kernel.parameters.size());
  }
  for (std::size_t at = 0; at < count; ++at) {
    const LaunchArgument& argument = launch.arguments[at];
    const std::string fault =
        argument.is_braced
            ? fields_fault(field_values(launch, name, at), scope, check_elements)
            : argument_fault(argument, kernel.parameters[at], scope.buffers(), check_elements);
    if (!fault.empty()) return fmt::format("argument {} ({}) {}", at + 1, argument.text, fault);
  }
  return "";
}

void check_copy_types(const CopyPragma& copy, const Buffers& buffers, const Location& where) {
  const ElementType& to = buffers.find(copy.to)->element;
  const ElementType& from = buffers.find(copy.from)->element;
  if (to.own_size || from.own_size || same_kind_and_width(to.dtype, from.dtype)) return;
  throw InputError(where, fmt::format("copy does not convert: '{}' holds {} and '{}' holds {}",
                                      copy.to, element_name(to), copy.from, element_name(from)));
}

}  // namespace

void check_types(const KernelFile& file, const CaseScope& scope, const KernelIndex& kernels) {
  const bool runs = case_runs(scope);
  const bool one_dtype = !chooses_by_dtype(file);
  for (const Pragma& pragma : file.pragmas) {
    const auto* copy = pragma.as<CopyPragma>();
    if (copy != nullptr && (runs || one_dtype))
      check_copy_types(*copy, scope.buffers(), pragma.where);

    const auto* launch = pragma.as<LaunchPragma>();
    if (launch == nullptr) continue;
    const auto launched = runs ? launched_kernel(scope, *launch) : std::nullopt;
    if (!launched && !is_always_compiled(file, *launch)) continue;
    const std::string name = launched.value_or(launch->kernel);
    const CompiledKernel& kernel = kernels.at(name);
    const std::string fault = launch_fault(*launch, name, kernel, scope, launched || one_dtype);
    if (!fault.empty()) {
      throw InputError(pragma.where,
                       fmt::format("{}. The kernel is {}", fault, signature_of(name, kernel)));
    }
  }
}

}  // namespace kbench
