#include "tensors/operators.h"

#include <ATen/core/dispatch/Dispatcher.h>

#include <algorithm>

#include "evaluator/run.h"
#include "python/tokens.h"
#include "tensors/arguments.h"

namespace kbench::python {
namespace {

using Overloads = std::vector<c10::OperatorHandle>;

bool has_side_effects(std::string_view name) {
  return name.starts_with("_cufft_") ||
         is_one_of(name, {"from_file", "save", "load", "_print", "manual_seed", "seed",
                          "set_grad_enabled", "backward", "_backward"});
}

// By the operator's name. As in PyTorch, an overload for tensors comes before one for numbers.
const std::unordered_map<std::string, std::vector<std::string>>& overload_names() {
  static const auto table = [] {
    constexpr std::string_view kPrefix = "aten::";
    std::unordered_map<std::string, std::vector<std::string>> names;
    for (const c10::OperatorName& one : c10::Dispatcher::singleton().getAllOpNames()) {
      const bool names_dimensions = one.overload_name.find("name") != std::string::npos;
      if (!one.name.starts_with(kPrefix) || names_dimensions) continue;
      names[one.name.substr(kPrefix.size())].push_back(one.overload_name);
    }
    const auto rank = [](const std::string& overload) {
      return std::pair(overload.find("Scalar") != std::string::npos, std::string_view(overload));
    };
    for (auto& entry : names) std::ranges::sort(entry.second, {}, rank);
    return names;
  }();
  return table;
}

const Overloads& overloads_named(const std::string& dotted) {
  static std::unordered_map<std::string, Overloads> known;
  const auto [entry, is_new] = known.try_emplace(dotted);
  if (!is_new) return entry->second;
  const std::string name = dotted.substr(0, dotted.find('.'));
  const auto all = overload_names().find(name);
  if (all == overload_names().end()) return entry->second;
  for (const std::string& overload : all->second) {
    if (dotted != name && dotted != name + "." + (overload.empty() ? "default" : overload))
      continue;
    const auto handle = c10::Dispatcher::singleton().findSchema({"aten::" + name, overload});
    if (handle) entry->second.push_back(*handle);
  }
  return entry->second;
}

// Applies the run's rules to the arguments, and notes what the call will do.
void adapt_to_run(const c10::FunctionSchema& schema, torch::jit::Stack& stack) {
  Run& run = Run::current();
  if (run.rules.is_widened && schema.name().starts_with("aten::view") &&
      schema.overload_name() == "dtype") {
    const at::ScalarType from = stack[0].toTensor().scalar_type();
    const at::ScalarType to = stack[1].toScalarType();
    const auto is_never_widened = [](at::ScalarType type) {
      return c10::isIntegralType(type, true) || c10::elementSize(type) == 1;
    };
    if (!is_never_widened(from) || !is_never_widened(to)) throw NeedsOwnTypes{run.line};
  }
  bool has_statistics = false;
  at::Device home = run.rules.device;
  for (std::size_t i = 0; i < stack.size(); ++i) {
    const std::string& name = schema.arguments()[i].name();
    c10::IValue& value = stack[i];
    if (value.isGenerator()) {
      home = value.toGenerator().device();
    } else if (name == "device" && value.isNone() && !stack[0].isTensor()) {
      value = home;
    } else if (name == "dtype" && value.isInt()) {
      value = as_run_means_it(value.toScalarType());
    } else if (name == "running_mean") {
      has_statistics = !value.isNone();
    } else if (has_statistics && (name == "training" || name == "use_input_stats")) {
      run.uncounted_writes = run.uncounted_writes || value.toBool();
    }
  }
}

Object returned_object(const c10::IValue& value, CallStyle style) {
  if (value.isTensor()) return value.toTensor().defined() ? Object(value.toTensor()) : Object();
  if (value.isScalar()) return from_scalar(value.toScalar());
  if (value.isNone()) return {};
  if (!value.isList()) refuse("a reference cannot use what this operator returns");
  Objects items;
  for (const c10::IValue& item : value.toListRef()) items.push_back(returned_object(item, style));
  return style == CallStyle::aten ? make_list(std::move(items)) : make_tuple(std::move(items));
}

Object results_of(const c10::FunctionSchema& schema, const torch::jit::Stack& stack,
                  CallStyle style) {
  if (stack.empty()) return {};
  if (stack.size() == 1) {
    const bool is_dtype = schema.returns()[0].real_type()->kind() == c10::TypeKind::ScalarTypeType;
    return is_dtype ? Object(stack[0].toScalarType()) : returned_object(stack[0], style);
  }
  Objects items;
  std::vector<std::string> fields;
  for (std::size_t i = 0; i < stack.size(); ++i) {
    items.push_back(returned_object(stack[i], style));
    fields.push_back(schema.returns()[i].name());
  }
  return make_tuple(std::move(items), std::move(fields));
}

[[noreturn]] void refuse_arguments(const std::string& name, const Arguments& arguments) {
  std::string types;
  const auto add = [&](const std::string& one) { types += (types.empty() ? "" : ", ") + one; };
  for (const Object& value : arguments.positional) add(type_name(value));
  for (const auto& [keyword, value] : arguments.keywords) add(keyword + "=" + type_name(value));
  refuse("the arguments do not fit " + name + ": (" + types + ")");
}

Object call_overloads(const Overloads& overloads, CallStyle style, Arguments arguments) {
  std::erase_if(arguments.keywords, [](const auto& keyword) {
    return keyword.first == "requires_grad" ||
           (keyword.first == "out" && keyword.second.template is<None>());
  });
  torch::jit::Stack stack;
  for (const Fit fit : {Fit::exact, Fit::converted}) {
    for (const c10::OperatorHandle& overload : overloads) {
      const c10::FunctionSchema& schema = overload.schema();
      if (!fit_arguments(schema, arguments, style, fit, stack)) continue;
      adapt_to_run(schema, stack);
      overload.callBoxed(stack);
      return results_of(schema, stack, style);
    }
  }
  refuse_arguments(overloads.at(0).schema().name(), arguments);
}

}  // namespace

std::optional<Object> find_operator(const std::string& name, CallStyle style) {
  const std::string plain = name.substr(0, name.find('.'));
  if (has_side_effects(plain)) {
    refuse("'" + plain + "' is refused: a reference may not touch files or the process");
  }
  const Overloads* overloads = &overloads_named(name);
  if (overloads->empty()) return std::nullopt;
  return make_callable(style == CallStyle::aten ? "torch.ops.aten." + name : name,
                       [overloads, style](Arguments arguments) {
                         return call_overloads(*overloads, style, std::move(arguments));
                       });
}

Object call_operator(const std::string& name, Objects arguments) {
  return call_overloads(overloads_named(name), CallStyle::function, {std::move(arguments)});
}

}  // namespace kbench::python
