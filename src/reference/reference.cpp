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
                const std::function<at::Tensor(const at::Tensor&)>& prepare_input) const {
    const c10::NoGradGuard no_grad;
    const auto restore_dtype =
        c10::make_scope_exit([] { c10::set_default_dtype(caffe2::TypeMeta::Make<float>()); });
    if (rules.float_means_double) c10::set_default_dtype(caffe2::TypeMeta::Make<double>());
    python::Run run(rules);
    run.line = where.line;
    try {
      python::Arguments arguments = dim_arguments(*module.forward, where, which);
      for (const at::Tensor& input : call.inputs) {
        arguments.positional.emplace_back(prepare_input(input));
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

  // A reference that looks at its dtypes is first run on the task's own, and is then shown those.
  // Where that cannot work, as for `view(dtype)` of a float, the plain result stands.
  void evaluate_widened(const Case& which, Widening widening, FinishedCall& call) const {
    python::TensorRules rules{torch_device(), true, widening == Widening::to_fp64};
    // Each is a copy, since the inputs may be needed again.
    const auto wide_copy = [&](const at::Tensor& input) {
      const at::Tensor wide = widen(input, call.widened);
      return wide.is_same(input) ? input.clone() : wide;
    };
    python::SeenDtypes seen;
    try {
      return evaluate(which, rules, call, wide_copy);
    } catch (const python::NeedsOwnTypes&) {
      evaluate(which, {.device = rules.device, .seen = &seen}, call,
               [](const at::Tensor& input) { return input.clone(); });
    }
    if (seen.empty()) return;
    rules.seen = &seen;
    try {
      evaluate(which, rules, call, wide_copy);
    } catch (const python::NeedsOwnTypes&) {
      return;
    } catch (const InputError&) {
      return;  // A branch for the task's own type met a widened tensor.
    }
  }

  python::Module module;
  Location where;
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
    state_->evaluate(which, {torch_device()}, call, std::identity());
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
