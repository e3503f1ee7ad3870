#include "fuzz/records.h"

#include <sstream>

#include "kbench/record/host_process.h"
#include "kbench/reference/library.h"
#include "steps/case_plan.h"
#include "steps/recorder.h"

namespace kbench {

// LibTorch is not linked. An operator's name says whether it writes, or gives a view.
OpSignature signature_of(const LibraryOp& op, std::span<const TensorLayout> operands) {
  if (operands.empty()) throw UnrecordableOp("no operand");
  return {"", std::vector<std::size_t>(op.name.ends_with('_') ? 1 : 0)};
}

std::vector<std::optional<InferredTensor>> infer_results(const LibraryOp& op,
                                                         std::span<const TensorLayout> operands) {
  if (op.name.ends_with("view")) return {InferredTensor{operands.back(), operands.size() - 1}};
  return {InferredTensor{operands.front()}, std::nullopt};
}

namespace fuzz {
namespace {

std::vector<Extension> one_library() {
  Extension library{.kernels = {{16, 16, 0}}, .globals = {{64, 8, 0}}};
  library.code = {"code", {{"k", {{.size = 8}, {.size = 4}}}}, {{"g", "g", 8}}};
  return {library};
}

// What the judge takes on trust.
void check_bounds(Step& step, const std::vector<std::size_t>& sizes) {
  const auto check = [&](const Place& place, std::size_t bytes) {
    const auto offset = static_cast<std::size_t>(place.offset);
    const std::size_t size = sizes.at(place.buffer);
    if (offset > size || bytes > size - offset) throw std::logic_error("outside its buffer");
  };
  for_each_place(step, [&](const Place& place, PlaceUse) { check({place.buffer}, 0); });
  if (const auto* fill = std::get_if<FillStep>(&step)) check(fill->to, fill->bytes);
  if (const auto* upload = std::get_if<UploadStep>(&step)) {
    check(upload->to, upload->data.bytes.size());
  }
  if (const auto* copy = std::get_if<CopyStep>(&step)) {
    for (const Place& place : {copy->to, copy->from}) check(place, copy->bytes);
  }
  if (const auto* op = std::get_if<LibraryStep>(&step)) {
    for (const TensorPlace& one : op->operands) check(one.place, extent_bytes(one.layout));
    for (const auto& one : op->results) {
      if (one) check(one->place, extent_bytes(one->layout));
    }
  }
}

void check_plan(const CasePlan& plan, const Case& which) {
  std::vector<std::size_t> sizes;
  for (const auto* tensors : {&which.inputs, &which.outputs}) {
    for (const CaseTensor& one : *tensors) sizes.push_back(byte_size(one.shape, one.dtype));
  }
  for (const Scratch& one : plan.scratch) sizes.push_back(one.bytes);
  for (Call call : {plan.call, plan.second.value_or(SecondCall()).call}) {
    for (Step& step : call.steps) check_bounds(step, sizes);
    for (Step& step : call.collect) check_bounds(step, sizes);
  }
}

}  // namespace

void record(std::string_view bytes) {
  Case which;
  which.inputs = {{"x", DType::fp32, {2, 3}}, {"weight", DType::fp32, {3}}};
  which.outputs = {{"out", DType::fp32, {2, 3}}};
  const Target target = cpu_target(64);
  const std::vector<Extension> libraries = one_library();
  Recorder recorder(which, target, libraries);
  try {
    std::istringstream lines{std::string(bytes)};
    int phases = 0;
    for (std::string line; phases < 3 && std::getline(lines, line);) {
      const Json message = parse_host_message(line);
      if (message.value("request", Json()) != "done") {
        (void)recorder.answer(message, {}).dump();
        continue;
      }
      recorder.end_phase(message.value("value", Json()));
      if (++phases == 3) break;
      for (std::size_t tensor = 0; tensor < 3; ++tensor) recorder.value_of(tensor);
    }
    check_plan(plan_of_record(recorder.take(), which, false), which);
  } catch (const RecordingEnded&) {
    return;  // These two are verdicts.
  } catch (const HostFault&) {
    return;
  }
}

}  // namespace fuzz
}  // namespace kbench
