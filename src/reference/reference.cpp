#include "kbench/reference/reference.h"

#include <ATen/Parallel.h>
#include <c10/core/DefaultDtype.h>
#include <c10/core/GradMode.h>
#include <c10/util/ScopeExit.h>
#include <torch/csrc/jit/runtime/interpreter.h>

#include <algorithm>

#include "forward_arguments.h"
#include "graph_passes.h"
#include "returned_tensors.h"
#include "torch_errors.h"
#include "torch_runtime.h"

namespace kbench {

// All that the compiled form of forward() depends on.
struct ForwardSignature {
  std::vector<c10::TypePtr> types;  // Null where a parameter takes its default.
  at::Device device = at::kCPU;
  bool fp64 = false;

  bool operator==(const ForwardSignature& other) const {
    const auto same = [](const c10::TypePtr& a, const c10::TypePtr& b) {
      return a && b ? *a == *b : !a && !b;
    };
    return device == other.device && fp64 == other.fp64 &&
           std::equal(types.begin(), types.end(), other.types.begin(), other.types.end(), same);
  }
};

// Runs on the bare interpreter: with no graph executor, nothing is fused, profiled or cached.
struct CompiledForward {
  ForwardSignature signature;
  jit::Code code;
  bool uncounted_writes = false;
};

namespace {

const python::Definition& find_forward(const python::Module& module) {
  const python::Definition* forward = module.find("forward");
  if (forward == nullptr || forward->kind != python::Definition::Kind::function) {
    throw InputError({module.path}, "there is no function forward() at the top level");
  }
  return *forward;
}

std::optional<at::ScalarType> widened_type(Widening widening) {
  if (widening == Widening::none) return std::nullopt;
  return widening == Widening::to_fp64 ? at::kDouble : at::kFloat;
}

at::Tensor widen(const at::Tensor& tensor, std::optional<at::ScalarType> type) {
  if (!type || !tensor.is_floating_point()) return tensor;
  return tensor.to(c10::promoteTypes(tensor.scalar_type(), *type));
}

}  // namespace

struct Reference::State {
  State(const std::string& source, const std::string& path)
      : module(python::read_module(source, path)), forward(module, find_forward(module)) {}

  const CompiledForward& compiled_for(const ForwardSignature& signature) {
    for (const CompiledForward& known : compiled) {
      if (known.signature == signature) return known;
    }
    std::shared_ptr<jit::Graph> graph = forward.compile(signature.types);
    try {
      prepare_graph(graph, forward.where(), signature.device, signature.fp64);
      compiled.push_back({signature, jit::Code(graph, "forward"), has_uncounted_writes(*graph)});
    } catch (const std::exception& error) {
      throw compile_failure(error, forward.where());
    }
    return compiled.back();
  }

  // Finds mistakes before there is a case, where the annotations leave no doubt about the types.
  void compile_as_annotated() {
    const std::map<std::string, c10::TypePtr> known = {{"Tensor", c10::TensorType::get()},
                                                       {"int", c10::IntType::get()},
                                                       {"float", c10::FloatType::get()},
                                                       {"bool", c10::BoolType::get()}};
    ForwardSignature signature{.device = torch_device()};
    for (const ScriptFunction::Parameter& parameter : forward.parameters()) {
      const auto type = known.find(parameter.annotation);
      if (type == known.end() || (parameter.has_default && type->first == "Tensor")) return;
      signature.types.push_back(type->second);
    }
    compiled_for(signature);
  }

  python::Module module;
  ScriptFunction forward;
  std::vector<CompiledForward> compiled;
};

Reference::Reference(const std::string& source, const std::string& path)
    : state_(std::make_unique<State>(source, path)) {
  state_->compile_as_annotated();
}

Reference::Reference(Reference&&) noexcept = default;
Reference& Reference::operator=(Reference&&) noexcept = default;
Reference::~Reference() = default;

std::unique_ptr<Outputs> Reference::call(const Case& which, std::span<const TensorView> inputs,
                                         Widening widening) {
  if (inputs.size() != which.inputs.size()) throw std::logic_error("not the case's inputs");
  const auto dims = dim_arguments(state_->forward, which);
  ForwardSignature signature{std::vector<c10::TypePtr>(inputs.size(), c10::TensorType::get()),
                             torch_device(), widening == Widening::to_fp64};
  for (const auto& dim : dims) signature.types.push_back(dim ? dim->type() : nullptr);

  const c10::NoGradGuard no_grad;
  const auto restore_dtype =
      c10::make_scope_exit([] { c10::set_default_dtype(caffe2::TypeMeta::Make<float>()); });
  if (signature.fp64) c10::set_default_dtype(caffe2::TypeMeta::Make<double>());
  FinishedCall call{.where = state_->forward.where(),
                    .declared = which.outputs,
                    .widened = widened_type(widening)};
  try {
    const CompiledForward& compiled = state_->compiled_for(signature);
    jit::Stack stack;
    for (const TensorView& input : inputs) {
      call.inputs.push_back(wrap_tensor(input));
      stack.emplace_back(widen(call.inputs.back(), call.widened));
    }
    for (const auto& dim : dims) {
      if (dim) stack.push_back(*dim);
    }
    jit::InterpreterState(compiled.code).run(stack);
    call.result = std::move(stack.back());
    call.uncounted_writes = compiled.uncounted_writes;
  } catch (const std::exception& error) {
    throw_run_failure(error, call.where);
  }
  return make_outputs(std::move(call));
}

void use_one_torch_thread() { at::set_num_threads(1); }

void warm_up_torch() {
  // Builds TorchScript's tables of operators and tokens, and reads the prelude.
  const Reference unused(
      "import torch.nn.functional as F\ndef forward(x: Tensor):\n  return 1 - F.relu(x)\n", "");
}

}  // namespace kbench
