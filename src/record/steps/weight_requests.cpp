// A module's weights take the values of the task's inputs, in place of their first ones.
#include <algorithm>

#include "recorder.h"

namespace kbench {
namespace {

bool gives_value_to(Step& step, std::size_t allocation) {
  bool does = false;
  for_each_place(step, [&](const Place& place, PlaceUse use) {
    does |= place.buffer == allocation && (use == PlaceUse::written || use == PlaceUse::result);
  });
  return does;
}

}  // namespace

Json Recorder::initialised(const Json& request) {
  if (const auto place = addresses_.place_of(count_in(request.at("storage"), UINT64_MAX))) {
    initialised_at_[place->buffer] = record_.of(HostPhase::setup).steps.size();
  }
  return Json::object();
}

Json Recorder::weight(const Json& request) {
  const std::size_t input = count_in(request.at("input"));
  const TensorPlace value = tensor_in(request.at("value").at("tensor"));
  const std::size_t storage = value.place.buffer;
  if (phase_ != HostPhase::setup || input >= case_.inputs.size() ||
      numel(value.layout.shape) != numel(case_.inputs[input].shape) ||
      record_.allocations[storage].scratch.origin == Scratch::Origin::global) {
    throw InputError("a weight fits none of the task's inputs");
  }
  const CaseTensor& declared = case_.inputs[input];
  const TensorLayout given = layout_of(declared);
  const bool is_plain = is_contiguous(given);
  if (!is_plain && value.layout.shape != given.shape) {
    throw cannot_record(where_,
                        "a weight of another shape than the strided input " + declared.name);
  }
  const TensorLayout source = is_plain ? contiguous_layout(given.dtype, value.layout.shape) : given;
  std::vector<Step>& setup = record_.of(HostPhase::setup).steps;
  const std::size_t first_use = initialised_at_.try_emplace(storage, setup.size()).first->second;

  // Weights that share a storage each get a copy.
  const bool is_first = weights_.insert(storage).second;
  bool is_changed = request.value("private", false);
  for (std::size_t i = 0; is_first && i < setup.size(); ++i) {
    if (!gives_value_to(setup[i], storage)) continue;
    // A step that does nothing keeps the others' numbers, and is dropped with the dead ones.
    if (i < first_use) setup[i] = LibraryStep{};
    is_changed |= i >= first_use;
  }
  Allocation& allocation = record_.allocations[storage];
  if (allocation.tensor) return Json::object();
  allocation.scratch.name = declared.name;
  allocation.scratch.origin = Scratch::Origin::allocated;
  if (is_first && !is_changed && is_plain && value.layout.dtype == declared.dtype &&
      is_contiguous(value.layout) && fills(value, allocation.scratch.bytes)) {
    allocation.tensor = input;
    return Json::object();
  }
  record_.weight_copies.push_back(
      {first_use, copy_between(value, {{allocation_of(input)}, source})});
  return Json::object();
}

}  // namespace kbench
