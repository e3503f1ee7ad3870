#include "returned_tensors.h"

#include <algorithm>

#include "torch_errors.h"
#include "torch_runtime.h"

namespace kbench {
namespace {

constexpr std::uintptr_t kOutputAlignment = 16;

class ReturnedTensors : public Outputs {
 public:
  explicit ReturnedTensors(FinishedCall call) : call_(std::move(call)) {}

  std::vector<TensorView> views() override {
    try {
      if (tensors_.empty()) tensors_ = checked_tensors();
    } catch (const std::exception& error) {
      throw_run_failure(error, call_.where);
    }
    call_.result = {};  // Frees whatever had to be copied.
    std::vector<TensorView> views(tensors_.size());
    std::ranges::transform(tensors_, views.begin(), view_of);
    return views;
  }

  std::vector<TensorView> views_as_declared() override {
    views();
    try {
      for (std::size_t i = 0; i < tensors_.size(); ++i) {
        tensors_[i] = tensors_[i].to(to_scalar_type(call_.declared[i].dtype));
      }
    } catch (const std::exception& error) {
      throw_run_failure(error, call_.where);
    }
    return views();
  }

  [[nodiscard]] bool changed_inputs() const override { return call_.changed_inputs(); }

 private:
  [[nodiscard]] std::vector<at::Tensor> checked_tensors() const {
    call_.check_results("output");
    std::vector<at::Tensor> tensors;
    tensors.reserve(call_.result.size());
    for (const c10::IValue& one : call_.result) tensors.push_back(call_.comparable(one.toTensor()));
    return tensors;
  }

  FinishedCall call_;
  std::vector<at::Tensor> tensors_;
};

void check_result(const FinishedCall& call, const c10::IValue& value, const CaseTensor& declared) {
  const std::string name = "'" + declared.name + "' ";
  if (!value.isTensor()) call.refuse(name + "as " + value.toStringRef() + ", not as a tensor");
  const at::Tensor& tensor = value.toTensor();
  const std::string but =
      ", but " + (declared.declared.file.empty() ? "the task" : to_string(declared.declared)) +
      " declares ";
  if (tensor.sizes().vec() != declared.shape) {
    call.refuse(name + "with shape " + to_string(tensor.sizes().vec()) + but +
                to_string(declared.shape));
  }
  const std::optional<DType> dtype = from_scalar_type(tensor.scalar_type());
  const bool widened = call.widening != Widening::none && is_floating(declared.dtype) &&
                       has_arithmetic_floats(tensor);
  if (!dtype || (*dtype != declared.dtype && !widened)) {
    const std::string_view found = dtype ? to_string(*dtype) : toString(tensor.scalar_type());
    call.refuse(name + "as " + std::string(found) + but + std::string(to_string(declared.dtype)));
  }
}

}  // namespace

bool FinishedCall::changed_inputs() const {
  return uncounted_writes ||
         std::ranges::any_of(inputs, [](const at::Tensor& input) { return input._version() != 0; });
}

void FinishedCall::refuse(const std::string& what_it_returns) const {
  throw InputError(where, function + "() returns " + what_it_returns);
}

void FinishedCall::check_results(const std::string& role) const {
  if (result.size() != declared.size()) {
    refuse(std::to_string(result.size()) + " value(s), but the task declares " +
           std::to_string(declared.size()) + " " + role + "(s)");
  }
  for (std::size_t i = 0; i < result.size(); ++i) check_result(*this, result[i], declared[i]);
}

at::Tensor FinishedCall::comparable(at::Tensor tensor) const {
  if (tensor.layout() != at::kStrided) tensor = tensor.to_dense();
  tensor = tensor.to(torch_device(), widened_type(tensor, widening)).resolve_neg();
  const bool is_input =
      std::ranges::any_of(inputs, [&](const at::Tensor& x) { return tensor.is_alias_of(x); });
  const bool aligned = reinterpret_cast<std::uintptr_t>(tensor.data_ptr()) % kOutputAlignment == 0;
  if (aligned && !is_input && tensor.is_contiguous()) return tensor;
  return copy_as(tensor, tensor.scalar_type(), at::MemoryFormat::Contiguous);
}

at::ScalarType widened_type(const at::Tensor& tensor, Widening widening) {
  if (widening == Widening::none || !has_arithmetic_floats(tensor)) return tensor.scalar_type();
  return c10::promoteTypes(tensor.scalar_type(),
                           widening == Widening::to_fp64 ? at::kDouble : at::kFloat);
}

std::unique_ptr<Outputs> make_outputs(FinishedCall call) {
  return std::make_unique<ReturnedTensors>(std::move(call));
}

}  // namespace kbench
