#include "kbench/reference/reference.h"

#include <ATen/Parallel.h>
#include <c10/core/DefaultDtype.h>
#include <c10/core/GradMode.h>
#include <c10/util/ScopeExit.h>

#include <algorithm>

#include "evaluator/evaluator.h"
#include "evaluator/library.h"
#include "forward_arguments.h"
#include "python/module.h"
#include "returned_tensors.h"
#include "rounding/dispatch_key.h"
#include "torch_errors.h"
#include "torch_runtime.h"

namespace kbench {
namespace {

std::optional<at::ScalarType> widened_type(Widening widening) {
  if (widening == Widening::none) return std::nullopt;
  return widening == Widening::to_fp64 ? at::kDouble : at::kFloat;
}

at::Tensor widen(const at::Tensor& tensor, std::optional<at::ScalarType> type) {
  if (!type || !tensor.is_floating_point()) return tensor;
  return tensor.to(c10::promoteTypes(tensor.scalar_type(), *type));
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

}  // namespace

struct Reference::State {
  State(const std::string& source, const std::string& path)
      : module(python::read_module(source, path)), where{path, module.forward->line} {}

  // Finds what it can before there is a case.
  void check_names() const {
    const python::Run run({});
    for (const python::GlobalUse& use : module.library_uses) {
      try {
        python::check_available(use);
      } catch (const std::exception& error) {
        throw_run_failure(error, {where.file, use.line});
      }
    }
  }

  // As if the file were imported for this call alone, so that no call affects a later one.
  void evaluate(const Case& which, const python::TensorRules& rules, FinishedCall& call,
                const std::function<at::Tensor(std::size_t)>& input) const {
    const c10::NoGradGuard no_grad;
    const auto restore_dtype =
        c10::make_scope_exit([] { c10::set_default_dtype(caffe2::TypeMeta::Make<float>()); });
    if (rules.float_means_double) c10::set_default_dtype(caffe2::TypeMeta::Make<double>());
    python::Run run(rules);
    run.line = where.line;
    try {
      python::Arguments arguments = dim_arguments(*module.forward, where, which);
      for (std::size_t i = 0; i < call.inputs.size(); ++i) {
        arguments.positional.emplace_back(input(i));
      }
      const auto globals = std::make_shared<python::Scope>();
      python::Evaluator(globals).execute(module.body);
      run.line = where.line;
      call.result = returned_values(python::call(globals->values["forward"], std::move(arguments)));
      call.uncounted_writes = run.uncounted_writes;
    } catch (const std::exception& error) {
      throw_run_failure(error, {where.file, run.line});
    }
  }

  void evaluate_widened(const Case& which, Widening widening, FinishedCall& call) {
    const python::TensorRules rules{torch_device(), true, widening == Widening::to_fp64};
    try {
      const auto widened = [&](std::size_t i) { return widen(call.inputs[i], call.widened); };
      if (!needs_own_types) return evaluate(which, rules, call, widened);
    } catch (const python::NeedsOwnTypes& need) {
      if (std::ranges::any_of(call.inputs, [](const at::Tensor& x) { return x._version() != 0; })) {
        throw InputError({where.file, need.line},
                         "this depends on a dtype, so an input may not be written to before it");
      }
      needs_own_types = true;
    }
    evaluate_with_own_types(which, rules, call);
  }

  // It is first run on the task's own types, and the widened run is then shown those. Where that
  // cannot work, as for `view(dtype)` of a float, the first result stands.
  void evaluate_with_own_types(const Case& which, python::TensorRules rules,
                               FinishedCall& call) const {
    python::SeenDtypes seen;
    evaluate(which, {.device = rules.device, .seen = &seen}, call, [&](std::size_t i) {
      const c10::impl::ExcludeDispatchKeyGuard unmoved(kJitterKey);
      return call.inputs[i].to(to_scalar_type(which.inputs[i].dtype), false, /*copy=*/true);
    });
    if (seen.empty()) return;
    rules.seen = &seen;
    try {
      evaluate(which, rules, call,
               [&](std::size_t i) { return widen(call.inputs[i], call.widened); });
    } catch (const python::NeedsOwnTypes&) {
      return;
    } catch (const InputError&) {
      return;  // A branch for the task's own type met a widened tensor.
    }
  }

  python::Module module;
  Location where;
  bool needs_own_types = false;
};

Reference::Reference(const std::string& source, const std::string& path)
    : state_(std::make_unique<State>(source, path)) {
  state_->check_names();
}

Reference::Reference(Reference&&) noexcept = default;
Reference& Reference::operator=(Reference&&) noexcept = default;
Reference::~Reference() = default;

std::unique_ptr<Outputs> Reference::call(const Case& which, std::span<const TensorView> inputs,
                                         Widening widening) {
  if (inputs.size() != which.inputs.size()) throw std::logic_error("not the case's inputs");
  FinishedCall call{
      .where = state_->where, .declared = which.outputs, .widened = widened_type(widening)};
  try {
    for (const TensorView& input : inputs) call.inputs.push_back(wrap_tensor(input));
  } catch (const std::exception& error) {
    throw_run_failure(error, call.where);
  }
  if (widening == Widening::none) {
    state_->evaluate(which, {torch_device()}, call, [&](std::size_t i) { return call.inputs[i]; });
  } else {
    state_->evaluate_widened(which, widening, call);
  }
  return make_outputs(std::move(call));
}

void use_one_torch_thread() { at::set_num_threads(1); }

void warm_up_torch() {
  // Lists the operators, and reads the prelude.
  const Reference unused(
      "import torch\ndef forward(x):\n  return torch.add, torch.nn.functional.gelu\n", "");
}

}  // namespace kbench
