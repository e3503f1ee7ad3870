#include <algorithm>

#include "kbench/reference/library.h"
#include "recorder.h"

namespace kbench {
namespace {

using Inferred = std::vector<std::optional<InferredTensor>>;

// The tracer has PyTorch's own word for them. If it lies, the replay fails.
Inferred traced_results(const Json& results) {
  Inferred traced;
  for (const Json& result : results) {
    std::optional<InferredTensor>& one = traced.emplace_back();
    if (result.is_null()) continue;
    const std::optional<TensorLayout> layout = layout_in(result);
    if (!layout) throw UnrecordableOp("kbench lacks its result's element type");
    one = {*layout};
  }
  return traced;
}

}  // namespace

Json Recorder::add_result(const TensorLayout& layout, bool is_junk, LibraryStep& step) {
  const TensorPlace result{
      {add_allocation({.dtype = layout.dtype,
                       .bytes = extent_bytes(layout),
                       .origin = is_junk ? Scratch::Origin::allocated : Scratch::Origin::library})},
      layout};
  if (!is_junk) step.results.back() = result;
  return value_of(result);
}

Json Recorder::op(const Json& request) {
  LibraryStep step{.name = request.at("name"), .where = where_};
  const Json call{{"args", request.value("args", Json::array())},
                  {"kwargs", request.value("kwargs", Json::object())}};
  if (!call["args"].is_array() || !call["kwargs"].is_object()) throw InputError("not a call");
  step.arguments = with_operands(call, step.operands).dump();
  count_bytes(step.arguments.size());
  std::vector<TensorLayout> layouts(step.operands.size());
  std::ranges::transform(step.operands, layouts.begin(), &TensorPlace::layout);

  LibraryOp op{.name = step.name, .arguments = step.arguments};
  if (request.contains("overload")) op.overload = request["overload"].get<std::string>();
  Inferred results;
  try {
    OpSignature signature = signature_of(op, layouts);
    op.overload = step.overload = std::move(signature.overload);
    step.written = std::move(signature.written);
    results = request.contains("results") ? traced_results(request["results"])
                                          : infer_results(op, layouts);
  } catch (const UnrecordableOp& error) {
    throw cannot_record(where_, step.name + ": " + error.what());
  } catch (const InputError& error) {
    return {{"error", error.cause()}};
  }

  // LibTorch's allocator could hand out memory that still holds the reference's answer.
  const bool is_junk = step.name.find("empty") != std::string::npos;
  Json values = Json::array();
  for (const std::optional<InferredTensor>& result : results) {
    step.results.emplace_back();
    if (!result) {
      values.push_back(nullptr);
    } else if (const std::optional<std::size_t> operand = result->view_of) {
      const Place& viewed = step.operands.at(*operand).place;
      values.push_back(value_of({{viewed.buffer, viewed.offset + result->offset}, result->layout}));
    } else {
      values.push_back(add_result(result->layout, is_junk, step));
    }
  }
  const bool makes_tensor =
      std::ranges::any_of(step.results, &std::optional<TensorPlace>::has_value);
  if (!is_junk && (makes_tensor || !step.written.empty())) add_step(std::move(step));
  return {{"results", values}};
}

}  // namespace kbench
