#include "returned.h"

#include <fmt/format.h>

#include <algorithm>

namespace kbench {
namespace {

RecordingEnded wrong_return(const std::string& cause) {
  return {Status::wrong, "returned", {}, cause};
}

TensorPlace as_output(TensorPlace tensor, const CaseTensor& declared) {
  TensorLayout& layout = tensor.layout;
  if (is_tiny_float(declared.dtype) && layout.dtype == DType::uint8) layout.dtype = declared.dtype;
  if (layout.shape == declared.shape && layout.dtype == declared.dtype) return tensor;
  throw wrong_return(fmt::format("it returns {} {} for {}, which is {} {}", to_string(layout.dtype),
                                 to_string(layout.shape), declared.name, to_string(declared.dtype),
                                 to_string(declared.shape)));
}

class ReturnSettler {
 public:
  ReturnSettler(CallRecord& record, HostPhase phase, const Case& which)
      : record_(record), phase_(phase), case_(which), outputs_(which.outputs.size()) {}

  ReturnedOutputs settle() {
    match();
    std::vector<std::size_t> replaced;
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
      const std::optional<TensorPlace>& tensor = outputs_[i];
      if (!tensor) continue;
      if (is_output_itself(*tensor, i)) {
        outputs_[i].reset();
      } else if (case_.outputs[i].updates) {
        replaced.push_back(i);
      }
    }
    for (const std::size_t output : replaced) move_out_of(output);
    for (const std::size_t output : replaced) {
      if (const auto tensor = std::exchange(outputs_[output], std::nullopt)) {
        add_copy({{allocation_for(output)}, layout_of(case_.outputs[output])}, *tensor);
      }
    }
    return std::move(outputs_);
  }

 private:
  void match() {
    std::vector<TensorPlace> returned = record_.of(phase_).returned;
    const std::size_t count = returned.size();
    std::vector<std::size_t> expected;
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
      if (count == outputs_.size() || !case_.outputs[i].updates) expected.push_back(i);
    }
    const auto is_passed = [this](std::size_t output) { return passed_as(output).has_value(); };
    if (count != outputs_.size() && std::ranges::all_of(expected, is_passed)) return;
    for (std::size_t i = 0; i < outputs_.size() && returned.size() > expected.size(); ++i) {
      if (!case_.outputs[i].updates) continue;
      const auto itself = std::ranges::find_if(
          returned, [&](const TensorPlace& tensor) { return is_output_itself(tensor, i); });
      if (itself != returned.end()) returned.erase(itself);
    }
    if (returned.size() != expected.size()) {
      const std::size_t in_place = outputs_.size() - expected.size();
      throw wrong_return(fmt::format("it returns {} tensor(s), but the task has {} output(s){}",
                                     count, outputs_.size(),
                                     in_place > 0 ? fmt::format(", {} in place", in_place) : ""));
    }
    for (std::size_t i = 0; i < expected.size(); ++i) {
      outputs_[expected[i]] = as_output(returned[i], case_.outputs[expected[i]]);
    }
  }

  // The allocation that stands for the output, if the call was given it.
  [[nodiscard]] std::optional<std::size_t> passed_as(std::size_t output) const {
    return record_.allocation_of(case_.inputs.size() + output, phase_);
  }

  [[nodiscard]] bool is_output_itself(const TensorPlace& tensor, std::size_t output) const {
    const TensorLayout declared = layout_of(case_.outputs[output]);
    if (!lie_alike(tensor.layout, declared)) return false;
    return numel(declared.shape) == 0 ||
           (tensor.place.buffer == passed_as(output) && tensor.place.offset == 0);
  }

  std::size_t add_allocation(const std::string& name, const TensorLayout& layout,
                             std::optional<std::size_t> tensor) {
    record_.allocations.push_back({{name, layout.dtype, extent_bytes(layout)}, phase_, tensor});
    return record_.allocations.size() - 1;
  }

  std::size_t allocation_for(std::size_t output) {
    if (const std::optional<std::size_t> passed = passed_as(output)) return *passed;
    const CaseTensor& declared = case_.outputs[output];
    return add_allocation(declared.name, layout_of(declared), case_.inputs.size() + output);
  }

  void add_copy(const TensorPlace& to, const TensorPlace& from) {
    record_.of(phase_).steps.push_back(copy_between(to, from));
  }

  // Saves the returned tensors that are views of an output which is about to be overwritten.
  void move_out_of(std::size_t output) {
    for (std::optional<TensorPlace>& tensor : outputs_) {
      if (!tensor || tensor->place.buffer != passed_as(output)) continue;
      const TensorLayout layout = contiguous_layout(tensor->layout.dtype, tensor->layout.shape);
      const TensorPlace saved{{add_allocation("returned view", layout, std::nullopt)}, layout};
      add_copy(saved, *tensor);
      tensor = saved;
    }
  }

  CallRecord& record_;
  HostPhase phase_;
  const Case& case_;
  ReturnedOutputs outputs_;
};

}  // namespace

ReturnedOutputs settle_returned(CallRecord& record, HostPhase phase, const Case& which) {
  return ReturnSettler(record, phase, which).settle();
}

}  // namespace kbench
