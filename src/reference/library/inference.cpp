// What an operator returns, found without a device.
#include <ATen/ops/empty_strided.h>
#include <c10/util/strides.h>

#include <algorithm>

#include "operator_call.h"
#include "torch_errors.h"
#include "torch_runtime.h"

namespace kbench {
namespace {

using InferredTensors = std::vector<std::optional<InferredTensor>>;

// Of the operands of an operator that must really be run.
constexpr std::size_t kMostTrialBytes = std::size_t{1} << 30;

InferredTensors results_on(at::Device device, const OperatorCall& call,
                           std::span<const TensorLayout> layouts) {
  std::vector<at::Tensor> operands;
  std::size_t bytes = 0;
  for (const TensorLayout& layout : layouts) {
    operands.push_back(at::empty_strided(layout.shape, layout.strides,
                                         at::device(device).dtype(to_scalar_type(layout.dtype))));
    if (device.is_meta()) continue;
    const c10::Storage& storage = operands.back().storage();
    bytes += storage.nbytes();
    if (bytes > kMostTrialBytes) throw UnrecordableOp("its result's shape is unknown at this size");
    std::fill_n(static_cast<char*>(storage.mutable_data()), storage.nbytes(), 0);
  }
  InferredTensors results;
  for (const at::Tensor& tensor : call.run(operands, device)) {
    std::optional<InferredTensor>& result = results.emplace_back();
    if (!tensor.defined()) continue;
    const std::optional<DType> dtype = from_scalar_type(tensor.scalar_type());
    if (!dtype || tensor.is_neg()) throw UnrecordableOp("kbench lacks its result's element type");
    result = {.layout = {*dtype, tensor.sizes().vec(), tensor.strides().vec()}};
    for (std::size_t i = 0; i < operands.size() && !result->view_of; ++i) {
      if (!tensor.is_alias_of(operands[i])) continue;
      result->view_of = i;
      result->offset = tensor.storage_offset() * tensor.element_size();
    }
  }
  return results;
}

// The fewest samples that tell the shape of a layer's result, or nothing if it is no layer.
std::optional<std::int64_t> trial_batch(const std::string& name) {
  const auto has = [&](const char* part) { return name.find(part) != name.npos; };
  if (has("::conv")) return 0;
  const bool is_norm =
      has("batch_norm") || has("layer_norm") || has("group_norm") || has("instance_norm");
  return is_norm || has("_pool") || has("pad") ? std::optional(2) : std::nullopt;
}

// A layer at a listed size would keep the host's cores busy for seconds.
std::optional<InferredTensors> results_of_small_batch(const OperatorCall& call,
                                                      std::span<const TensorLayout> layouts) {
  const std::optional<std::int64_t> batch = trial_batch(call.schema().name());
  if (!batch || layouts.empty() || layouts[0].shape.size() < 2) return std::nullopt;
  std::vector<TensorLayout> small(layouts.begin(), layouts.end());
  small[0].shape[0] = *batch;
  try {
    InferredTensors results = results_on(at::kCPU, call, small);
    if (results.size() != 1) return std::nullopt;
    std::optional<InferredTensor>& result = results[0];
    if (!result || result->view_of) return std::nullopt;
    result->layout.shape.at(0) = layouts[0].shape[0];
    result->layout.strides = at::IntArrayRef(c10::contiguous_strides(result->layout.shape)).vec();
    return results;
  } catch (const c10::Error&) {
    return std::nullopt;
  }
}

}  // namespace

OpSignature signature_of(const LibraryOp& op, std::span<const TensorLayout> operands) {
  const OperatorCall call(op, operands.size());
  return {call.schema().overload_name(), call.written_operands()};
}

InferredTensors infer_results(const LibraryOp& op, std::span<const TensorLayout> operands) {
  const OperatorCall call(op, operands.size());
  try {
    try {
      return results_on(at::kMeta, call, operands);
    } catch (const c10::Error& error) {
      // Many operators have no meta kernel outside Python. Any other complaint will come again.
      const std::string_view complaint = error.what_without_backtrace();
      const auto says = [&](const char* part) { return complaint.find(part) != complaint.npos; };
      if (call.depends_on_values() || says("item()") || says("nonzero") || says("_local_scalar")) {
        throw UnrecordableOp("its result's shape depends on the device's data");
      }
    }
    if (auto results = results_of_small_batch(call, operands)) return *results;
    return results_on(at::kCPU, call, operands);
  } catch (const UnrecordableOp&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError(first_line_of(error));
  }
}

}  // namespace kbench
