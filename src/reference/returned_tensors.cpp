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
    std::vector<TensorView> views;
    views.reserve(tensors_.size());
    for (const at::Tensor& tensor : tensors_) {
      views.push_back({tensor.data_ptr(), from_scalar_type(tensor.scalar_type()).value(),
                       tensor.sizes().vec()});
    }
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

  [[nodiscard]] bool changed_inputs() const override {
    return call_.uncounted_writes ||
           std::any_of(call_.inputs.begin(), call_.inputs.end(),
                       [](const at::Tensor& input) { return input._version() != 0; });
  }

 private:
  [[noreturn]] void refuse(const std::string& what) const {
    throw InputError(call_.where, "forward() returns " + what);
  }

  [[nodiscard]] std::vector<at::Tensor> checked_tensors() const {
    const ReturnedValues& returned = call_.result;
    if (returned.size() != call_.declared.size()) {
      refuse(std::to_string(returned.size()) + " value(s), but the task declares " +
             std::to_string(call_.declared.size()) + " output(s)");
    }
    std::vector<at::Tensor> tensors;
    for (std::size_t i = 0; i < returned.size(); ++i) {
      check(returned[i], call_.declared[i]);
      tensors.push_back(comparable(returned[i].toTensor()));
    }
    return tensors;
  }

  void check(const c10::IValue& value, const CaseTensor& declared) const {
    const std::string name = "'" + declared.name + "' ";
    if (!value.isTensor()) refuse(name + "as " + value.toStringRef() + ", not as a tensor");
    const at::Tensor& tensor = value.toTensor();
    const std::string but =
        ", but " + (declared.declared.file.empty() ? "the task" : to_string(declared.declared)) +
        " declares ";
    if (tensor.sizes().vec() != declared.shape) {
      refuse(name + "with shape " + to_string(tensor.sizes().vec()) + but +
             to_string(declared.shape));
    }
    const std::optional<DType> dtype = from_scalar_type(tensor.scalar_type());
    const bool widened = call_.widened && is_floating(declared.dtype) && tensor.is_floating_point();
    if (!dtype || (*dtype != declared.dtype && !widened)) {
      const std::string_view found = dtype ? to_string(*dtype) : toString(tensor.scalar_type());
      refuse(name + "as " + std::string(found) + but + std::string(to_string(declared.dtype)));
    }
  }

  [[nodiscard]] at::Tensor comparable(at::Tensor tensor) const {
    at::ScalarType type = tensor.scalar_type();
    if (call_.widened && tensor.is_floating_point()) type = c10::promoteTypes(type, *call_.widened);
    if (tensor.layout() != at::kStrided) tensor = tensor.to_dense();
    tensor = tensor.to(torch_device(), type).resolve_neg().contiguous();
    const bool is_input = std::any_of(call_.inputs.begin(), call_.inputs.end(),
                                      [&](const at::Tensor& x) { return tensor.is_alias_of(x); });
    const bool aligned =
        reinterpret_cast<std::uintptr_t>(tensor.data_ptr()) % kOutputAlignment == 0;
    return aligned && !is_input ? tensor : tensor.clone(at::MemoryFormat::Contiguous);
  }

  FinishedCall call_;
  std::vector<at::Tensor> tensors_;
};

}  // namespace

std::unique_ptr<Outputs> make_outputs(FinishedCall call) {
  return std::make_unique<ReturnedTensors>(std::move(call));
}

}  // namespace kbench
