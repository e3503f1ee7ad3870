#include "kbench/reference/reference.h"

#include <ATen/Parallel.h>

#include <map>

#include "entry_point.h"
#include "tensors/random.h"
#include "torch_errors.h"
#include "torch_runtime.h"

namespace kbench {
namespace {

HeldTensor hold_result(const FinishedCall& call, const at::Tensor& result) {
  try {
    return hold(call.comparable(result));
  } catch (const std::exception& error) {
    throw_run_failure(error, call.where);
  }
}

}  // namespace

struct Reference::State {
  EntryPoint& entry(const std::string& function) {
    return entries.try_emplace(function, source, path, function).first->second;
  }

  std::string source;
  std::string path;
  std::map<std::string, EntryPoint> entries;
};

Reference::Reference(const std::string& source, const std::string& path)
    : state_(new State{source, path}) {
  state_->entry("forward");
}

Reference::Reference(Reference&&) noexcept = default;
Reference& Reference::operator=(Reference&&) noexcept = default;
Reference::~Reference() = default;

std::unique_ptr<Outputs> Reference::call(const Case& which, std::span<const TensorView> inputs,
                                         Widening widening) {
  if (inputs.size() != which.inputs.size()) throw std::logic_error("not the case's inputs");
  FinishedCall call = state_->entry("forward").call(which, inputs, widening);
  call.declared = which.outputs;
  return make_outputs(std::move(call));
}

std::vector<HeldTensor> Reference::prepare(const Case& which, std::span<const HeldTensor> drawn,
                                           std::uint64_t seed) {
  EntryPoint& entry = state_->entry(which.prepare.value().function);
  std::vector<TensorView> views(drawn.size());
  std::ranges::transform(drawn, views.begin(), &HeldTensor::view);
  python::seed_generators(torch_device(), seed);
  FinishedCall call = entry.call(which, views, Widening::none);
  call.declared = which.inputs;
  call.check_results("input");
  std::vector<HeldTensor> prepared;
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    const std::optional<std::size_t> origin = entry.origins()[i];
    const bool is_as_drawn = origin == i && view_of(call.inputs[i]).strides.empty() &&
                             call.inputs[i].data_ptr() == views[i].data;
    prepared.push_back(is_as_drawn ? drawn[i] : hold_result(call, call.result[i].toTensor()));
  }
  return prepared;
}

std::vector<Observed> Reference::observe(const Case& which, std::span<const TensorView> inputs,
                                         std::span<const TensorView> outputs, Widening widening) {
  EntryPoint& entry = state_->entry(which.observe.value().function);
  std::vector<TensorView> tensors(inputs.begin(), inputs.end());
  tensors.insert(tensors.end(), outputs.begin(), outputs.end());
  const FinishedCall call = entry.call(which, tensors, widening);
  if (call.changed_inputs())
    throw InputError(call.where, call.function + "() writes to an argument; clone it first");
  if (call.result.empty()) call.refuse("nothing to compare");
  std::vector<Observed> observed;
  for (std::size_t i = 0; i < call.result.size(); ++i) {
    const c10::IValue& result = call.result[i];
    if (!result.isTensor()) call.refuse(result.toStringRef() + ", which is not a tensor");
    if (!from_scalar_type(result.toTensor().scalar_type()))
      call.refuse(std::string("a tensor of ") + toString(result.toTensor().scalar_type()));
    const std::size_t origin = entry.origins()[i].value_or(0);
    observed.push_back(origin >= inputs.size() ? Observed(origin - inputs.size())
                                               : hold_result(call, result.toTensor()));
  }
  return observed;
}

void use_one_torch_thread() { at::set_num_threads(1); }

void warm_up_torch() {
  // Lists the operators, and reads the prelude.
  const Reference unused(
      "import torch\ndef forward(x):\n  return torch.add, torch.nn.functional.gelu\n", "");
}

}  // namespace kbench
