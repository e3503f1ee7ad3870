#include "placement.h"

#include <utility>

#include "step_uses.h"

namespace kbench {

Placement::Placement(const Device& device, Workspace& workspace, const Candidate& candidate,
                     const Call& call)
    : workspace_(workspace),
      first_scratch_(workspace.inputs().size() + workspace.outputs().size()),
      entries_(workspace.buffer_count()),
      last_used_by_(call.steps.size() + call.collect.size()) {
  const CasePlan& plan = candidate.plan;
  for (std::size_t i = first_scratch_; i < entries_.size(); ++i) {
    const Scratch& scratch = plan.scratch[i - first_scratch_];
    if (scratch.origin == Scratch::Origin::library) entries_[i].keeping = Keeping::borrowed;
    if (scratch.origin != Scratch::Origin::global) continue;
    entries_[i].data = candidate.modules[scratch.code]->global(scratch.global);
  }
  for (const Step& step : call.steps) {
    if (const auto* op = std::get_if<LibraryStep>(&step)) {
      for (const std::optional<TensorPlace>& result : op->results) {
        if (result) entries_.at(result->place.buffer).keeping = Keeping::borrowed;
      }
    }
  }
  const auto keep = [this](std::size_t buffer, Keeping keeping) {
    entries_.at(buffer).keeping = std::max(entries_.at(buffer).keeping, keeping);
  };
  if (plan.second) {
    for (const std::size_t buffer : plan.second->kept) keep(buffer, Keeping::guarded_at_first);
  }

  const bool kernels_are_apart = device.info().traits.isolates_faults;
  std::vector<std::size_t> last_use(entries_.size());
  for (std::size_t i = 0; i < last_used_by_.size(); ++i) {
    const Step& step = i < call.steps.size() ? call.steps[i] : call.collect[i - call.steps.size()];
    const bool is_launch = std::holds_alternative<LaunchStep>(step);
    for (const std::size_t buffer : buffers_of(step)) {
      // A kernel may store the pointer, for any later one to use.
      last_use.at(buffer) = std::max(last_use[buffer], is_launch ? last_used_by_.size() - 1 : i);
      if (is_launch) keep(buffer, kernels_are_apart ? Keeping::own : Keeping::guarded_at_first);
    }
    if (const auto* upload = std::get_if<UploadStep>(&step)) {
      // Its addresses are written once, before any sample.
      for (const Blob::Pointer& pointer : upload->data.pointers)
        keep(pointer.place.buffer, Keeping::own);
    }
  }
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    Entry& entry = entries_[i];
    if (entry.keeping != Keeping::borrowed && entry.data == nullptr)
      entry.data = workspace.provide(i);
    if (entry.keeping != Keeping::own && i >= first_scratch_ && !last_used_by_.empty()) {
      last_used_by_[last_use[i]].push_back(i);
    }
  }
}

bool Placement::has_guards_to_drop() const {
  return std::ranges::count(entries_, Keeping::guarded_at_first, &Entry::keeping) > 0;
}

void Placement::drop_guards() {
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (entries_[i].keeping != Keeping::guarded_at_first) continue;
    entries_[i] = {Keeping::borrowed};
    if (i >= first_scratch_) workspace_.release(i);
  }
}

std::byte* Placement::address(const Place& place) {
  Entry& entry = entries_.at(place.buffer);
  if (entry.data == nullptr) entry.data = workspace_.provide(place.buffer);
  return entry.data + place.offset;
}

std::string Placement::resolve(const Blob& blob) {
  std::string bytes = blob.bytes;
  for (const Blob::Pointer& pointer : blob.pointers) {
    const std::byte* where = address(pointer.place);
    bytes.replace(pointer.at, sizeof where, reinterpret_cast<const char*>(&where), sizeof where);
  }
  return bytes;
}

void Placement::adopt(std::unique_ptr<LibraryTensor> tensor, const TensorPlace& result) {
  Entry& entry = entries_.at(result.place.buffer);
  const bool may_borrow = entry.keeping == Keeping::borrowed && result.place.offset == 0;
  void* data = may_borrow ? tensor->data_as(result.layout) : nullptr;
  if (data == nullptr) return tensor->copy_to({address(result.place), result.layout});
  entry.data = static_cast<std::byte*>(data);
  entry.tensor = std::move(tensor);
  entry.layout = &result.layout;
}

void Placement::end_step(std::size_t step) {
  for (const std::size_t buffer : last_used_by_[step]) {
    if (entries_[buffer].tensor) entries_[buffer] = {Keeping::borrowed};
  }
}

void Placement::return_outputs() {
  for (std::size_t i = workspace_.inputs().size(); i < first_scratch_; ++i) {
    if (!entries_[i].tensor) continue;
    const Entry lent = std::exchange(entries_[i], {Keeping::borrowed});
    lent.tensor->copy_to({address({i}), *lent.layout});
  }
}

}  // namespace kbench
