#include "kbench/reference/jitter.h"

#include <ATen/core/dispatch/Dispatcher.h>
#include <c10/util/ScopeExit.h>
#include <torch/library.h>

#include <algorithm>

#include "dispatch_key.h"
#include "mover.h"
#include "returned_tensors.h"
#include "torch_errors.h"
#include "torch_runtime.h"

namespace kbench {
namespace {

thread_local Mover* active_mover = nullptr;

void widen_narrow_types(const c10::FunctionSchema& schema, std::span<c10::IValue> arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (schema.arguments()[i].name() != "dtype" || !arguments[i].isInt()) continue;
    const at::ScalarType type = arguments[i].toScalarType();
    if (type == at::kHalf || type == at::kBFloat16) arguments[i] = at::kFloat;
  }
}

// How many values an operator reads. A scan reads its axis again for each element.
double values_read(const c10::FunctionSchema& schema, std::span<const c10::IValue> arguments) {
  double most = 0;
  for (const c10::IValue& argument : arguments) {
    if (!argument.isTensor() || !argument.toTensor().defined()) continue;
    most = std::max(most, static_cast<double>(argument.toTensor().numel()));
  }
  if (schema.name() != "aten::cumsum" || !arguments[1].isInt() || most <= 1) return most;
  return most * static_cast<double>(arguments[0].toTensor().size(arguments[1].toInt()));
}

void call_and_move(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  const c10::impl::ExcludeDispatchKeyGuard whole(kJitterKey);
  const c10::FunctionSchema& schema = op.schema();
  const std::span<c10::IValue> arguments = std::span(*stack).last(schema.arguments().size());
  if (active_mover->widens_casts() && schema.name() != "aten::view") {
    widen_narrow_types(schema, arguments);
  }
  const double read = values_read(schema, arguments);
  op.callBoxed(stack);

  const std::span<c10::IValue> results = std::span(*stack).last(schema.returns().size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    const c10::AliasInfo* alias = schema.returns()[i].alias_info();
    const bool is_view = alias != nullptr && !alias->isWrite();
    if (is_view || !results[i].isTensor() || !results[i].toTensor().defined()) continue;
    const at::Tensor& result = results[i].toTensor();
    active_mover->move_result(result, error_of_operator(schema.name()),
                              read / std::max(static_cast<double>(result.numel()), 1.0));
  }
}

void register_jitter() {
  static const torch::Library library = [] {
    torch::Library all(torch::Library::IMPL, "_", kJitterKey, __FILE__, __LINE__);
    all.fallback(torch::CppFunction::makeFromBoxedFunction<&call_and_move>());
    return all;
  }();
}

at::Tensor copy_of_input(const TensorView& input, Widening widening) {
  const at::Tensor tensor = wrap_tensor(input);
  return copy_as(tensor, widened_type(tensor, widening));
}

}  // namespace

std::unique_ptr<Outputs> call_with_jitter(Reference& reference, const Case& which,
                                          std::span<const TensorView> inputs, Widening widening,
                                          const Jitter& jitter, std::uint64_t seed) {
  register_jitter();
  Mover mover(jitter, seed);
  std::vector<at::Tensor> copies;
  std::vector<TensorView> views;
  try {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const at::Tensor& copy = copies.emplace_back(copy_of_input(inputs[i], widening));
      mover.move_input(copy, i);
      views.push_back(view_of(copy));
    }
  } catch (const std::exception& error) {
    throw_run_failure(error, which.declared);
  }
  std::unique_ptr<Outputs> outputs;
  {
    active_mover = &mover;
    const auto forget = c10::make_scope_exit([] { active_mover = nullptr; });
    const c10::impl::IncludeDispatchKeyGuard moving(kJitterKey);
    outputs = reference.call(which, views, widening);
  }
  outputs->views();  // Parts them from the copies.
  return outputs;
}

}  // namespace kbench
