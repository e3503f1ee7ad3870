#include "step_uses.h"

#include <set>

#include "kbench/plan/layouts.h"

namespace kbench {
namespace {

// Other operands that are written are taken not to be read, which at worst spreads harmless junk.
bool updates_integers(const LibraryStep& op, const TensorPlace& operand) {
  const bool overwrites = !op.name.ends_with('_') || op.name == "aten::copy_" ||
                          op.name == "aten::fill_" || op.name == "aten::zero_";
  return !overwrites && !is_floating(operand.layout.dtype);
}

// Whole buffers. What a kernel does with a pointer is unknown, so it counts as neither.
struct BufferUses {
  std::vector<std::size_t> read;
  std::vector<std::size_t> written;
  std::vector<std::size_t> pointed_to;

  void operator()(const Blob& blob) {
    for (const Blob::Pointer& pointer : blob.pointers) pointed_to.push_back(pointer.place.buffer);
  }
  void operator()(const LaunchStep& launch) {
    for (const Blob& argument : launch.arguments) (*this)(argument);
  }
  void operator()(const FillStep& fill) { written.push_back(fill.to.buffer); }
  void operator()(const CopyStep& copy) {
    read.push_back(copy.from.buffer);
    written.push_back(copy.to.buffer);
  }
  void operator()(const UploadStep& upload) {
    written.push_back(upload.to.buffer);
    (*this)(upload.data);
  }
  void operator()(const LibraryStep& op) {
    for (std::size_t i = 0; i < op.operands.size(); ++i) {
      const TensorPlace& operand = op.operands[i];
      const bool is_written = std::ranges::count(op.written, i) > 0;
      if (is_written) written.push_back(operand.place.buffer);
      if (!is_written || updates_integers(op, operand)) read.push_back(operand.place.buffer);
    }
    for (const std::optional<TensorPlace>& result : op.results) {
      if (result) written.push_back(result->place.buffer);
    }
  }
};

BufferUses uses_of(const Step& step) {
  BufferUses uses;
  std::visit(uses, step);
  return uses;
}

}  // namespace

std::vector<std::size_t> buffers_of(const Step& step) {
  BufferUses uses = uses_of(step);
  uses.pointed_to.insert(uses.pointed_to.end(), uses.read.begin(), uses.read.end());
  uses.pointed_to.insert(uses.pointed_to.end(), uses.written.begin(), uses.written.end());
  return std::move(uses.pointed_to);
}

std::optional<Call> without_launches(const CasePlan& plan, const Case& which) {
  const std::size_t tensors = which.inputs.size() + which.outputs.size();
  std::vector<bool> has_value(which.inputs.size(), true);
  for (const CaseTensor& output : which.outputs) {
    has_value.push_back(output.updates || numel(output.shape) == 0);
  }
  for (const Scratch& one : plan.scratch) {
    has_value.push_back(one.origin == Scratch::Origin::global || one.bytes == 0);
  }
  bool computes = false;
  const auto filter = [&](const std::vector<Step>& steps) {
    std::vector<Step> left;
    for (const Step& step : steps) {
      if (std::holds_alternative<LaunchStep>(step)) continue;
      const BufferUses uses = uses_of(step);
      // Junk taken as an index could stop the device.
      if (!std::ranges::all_of(uses.read, [&](std::size_t i) { return has_value[i]; })) continue;
      for (const std::size_t buffer : uses.written) has_value[buffer] = true;
      computes = computes || !uses.read.empty() || std::holds_alternative<LibraryStep>(step);
      left.push_back(step);
    }
    return left;
  };
  Call call{filter(plan.call.steps), filter(plan.call.collect)};
  for (std::size_t output = which.inputs.size(); output < tensors; ++output) {
    if (!has_value[output]) return std::nullopt;
  }
  return computes ? std::optional(std::move(call)) : std::nullopt;
}

std::string missing_zero_advice(const CasePlan& plan, const Case& which) {
  if (plan.is_recorded) return "clear what its kernels add to, or leave unwritten";
  std::set<std::size_t> set_already;
  for (const Step& step : plan.call.steps) {
    for (const std::size_t buffer : uses_of(step).written) set_already.insert(buffer);
  }
  std::string text;
  std::size_t buffer = which.inputs.size();
  const auto add = [&](const std::string& name, bool may_be_zeroed) {
    if (set_already.contains(buffer++) || !may_be_zeroed) return;
    text += (text.empty() ? "add " : " or ") + ("`#pragma kbench zero " + name + "`");
  };
  for (const CaseTensor& output : which.outputs)
    add(output.name, !output.updates && !has_gaps(output));
  for (const Scratch& scratch : plan.scratch) add(scratch.name, true);
  return text;
}

}  // namespace kbench
