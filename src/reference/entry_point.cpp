#include "entry_point.h"

#include <c10/core/DefaultDtype.h>
#include <c10/core/GradMode.h>
#include <c10/util/ScopeExit.h>

#include <algorithm>

#include "evaluator/evaluator.h"
#include "evaluator/library.h"
#include "forward_arguments.h"
#include "rounding/dispatch_key.h"
#include "torch_errors.h"
#include "torch_runtime.h"

namespace kbench {
namespace {

at::Tensor widened_input(const FinishedCall& call, std::size_t i) {
  const at::ScalarType type = widened_type(call.inputs[i], call.widening);
  return type == call.inputs[i].scalar_type() ? call.inputs[i] : call.inputs[i].to(type);
}

ReturnedValues returned_values(const python::Object& result) {
  ReturnedValues values;
  if (result.is<python::None>()) return values;
  const auto* several = result.as<python::SequencePtr>();
  for (const python::Object& one :
       several != nullptr ? (*several)->items : python::Objects{result}) {
    if (const auto* tensor = one.as<at::Tensor>()) {
      values.emplace_back(*tensor);
    } else {
      values.emplace_back(python::type_name(one));
    }
  }
  return values;
}

std::optional<std::size_t> origin_of(const c10::IValue& result,
                                     const std::vector<at::Tensor>& given) {
  for (std::size_t i = 0; result.isTensor() && i < given.size(); ++i) {
    if (result.toTensor().is_same(given[i])) return i;
  }
  return std::nullopt;
}

}  // namespace

EntryPoint::EntryPoint(const std::string& source, const std::string& path, std::string function)
    : function_(std::move(function)),
      module_(python::read_module(source, path, function_)),
      where_{path, module_.entry->line} {
  // Finds what it can before there is a case.
  const python::Run run({});
  for (const python::GlobalUse& use : module_.library_uses) {
    try {
      python::check_available(use);
    } catch (const std::exception& error) {
      throw_run_failure(error, {path, use.line});
    }
  }
}

FinishedCall EntryPoint::call(const Case& which, std::span<const TensorView> tensors,
                              Widening widening) {
  FinishedCall call{.function = function_, .where = where_, .widening = widening};
  try {
    for (const TensorView& tensor : tensors) call.inputs.push_back(wrap_tensor(tensor));
  } catch (const std::exception& error) {
    throw_run_failure(error, where_);
  }
  if (widening == Widening::none) {
    evaluate(which, {torch_device()}, call, [&](std::size_t i) { return call.inputs[i]; });
  } else {
    evaluate_widened(which, call);
  }
  return call;
}

// As if the file were imported for this call alone, so that no call affects a later one.
void EntryPoint::evaluate(const Case& which, const python::TensorRules& rules, FinishedCall& call,
                          const std::function<at::Tensor(std::size_t)>& input) {
  const c10::NoGradGuard no_grad;
  const auto restore_dtype =
      c10::make_scope_exit([] { c10::set_default_dtype(caffe2::TypeMeta::Make<float>()); });
  if (rules.float_means_double) c10::set_default_dtype(caffe2::TypeMeta::Make<double>());
  python::Run run(rules);
  run.line = where_.line;
  try {
    python::Arguments arguments = dim_arguments(*module_.entry, call, which);
    std::vector<at::Tensor> given;
    for (std::size_t i = 0; i < call.inputs.size(); ++i) {
      arguments.positional.emplace_back(given.emplace_back(input(i)));
    }
    const auto globals = std::make_shared<python::Scope>();
    python::Evaluator(globals).execute(module_.body);
    run.line = where_.line;
    call.result = returned_values(python::call(globals->values[function_], std::move(arguments)));
    call.uncounted_writes = run.uncounted_writes;
    origins_.clear();
    for (const c10::IValue& result : call.result) origins_.push_back(origin_of(result, given));
  } catch (const std::exception& error) {
    throw_run_failure(error, {where_.file, run.line});
  }
}

void EntryPoint::evaluate_widened(const Case& which, FinishedCall& call) {
  const python::TensorRules rules{torch_device(), true, call.widening == Widening::to_fp64};
  try {
    if (!needs_own_types_)
      return evaluate(which, rules, call, [&](std::size_t i) { return widened_input(call, i); });
  } catch (const python::NeedsOwnTypes& need) {
    if (std::ranges::any_of(call.inputs, [](const at::Tensor& x) { return x._version() != 0; })) {
      throw InputError({where_.file, need.line},
                       "this depends on a dtype, so an input may not be written to before it");
    }
    needs_own_types_ = true;
  }
  evaluate_with_own_types(which, rules, call);
}

// It is first run on the task's own types, and the widened run is then shown those. Where that
// cannot work, as for `view(dtype)` of a float, the first result stands.
void EntryPoint::evaluate_with_own_types(const Case& which, python::TensorRules rules,
                                         FinishedCall& call) {
  python::SeenDtypes seen;
  evaluate(which, {.device = rules.device, .seen = &seen}, call, [&](std::size_t i) {
    const c10::impl::ExcludeDispatchKeyGuard unmoved(kJitterKey);
    const std::size_t inputs = which.inputs.size();
    const CaseTensor& declared = i < inputs ? which.inputs[i] : which.outputs[i - inputs];
    return copy_as(call.inputs[i], to_scalar_type(declared.dtype));
  });
  if (seen.empty()) return;
  rules.seen = &seen;
  try {
    evaluate(which, rules, call, [&](std::size_t i) { return widened_input(call, i); });
  } catch (const python::NeedsOwnTypes&) {
    return;
  } catch (const InputError&) {
    return;  // A branch for the task's own type met a widened tensor.
  }
}

}  // namespace kbench
