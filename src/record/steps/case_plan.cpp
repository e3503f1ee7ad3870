#include "case_plan.h"

#include <deque>
#include <map>
#include <set>

#include "returned.h"

namespace kbench {
namespace {

using AllocationSet = std::set<std::size_t>;

// Being an operator's result is no use.
void add_uses(Step& step, AllocationSet& used) {
  for_each_place(step, [&](const Place& place, PlaceUse use) {
    if (use != PlaceUse::result) used.insert(place.buffer);
  });
}

AllocationSet uses_of(RecordedCall& call) {
  AllocationSet used;
  for (Step& step : call.steps) add_uses(step, used);
  for (const TensorPlace& tensor : call.returned) used.insert(tensor.place.buffer);
  return used;
}

std::vector<Step> setup_with_weights(CallRecord& record) {
  std::vector<Step>& recorded = record.of(HostPhase::setup).steps;
  std::multimap<std::size_t, Step> in_order(record.weight_copies.begin(),
                                            record.weight_copies.end());
  for (std::size_t i = 0; i < recorded.size(); ++i) in_order.emplace(i, std::move(recorded[i]));
  std::vector<Step> steps;
  steps.reserve(in_order.size());
  for (auto& entry : in_order) steps.push_back(std::move(entry.second));
  return steps;
}

// Most of what a constructor does only makes weights' first values. The rest joins the first call.
void keep_live_setup(CallRecord& record) {
  AllocationSet live = uses_of(record.of(HostPhase::first_call));
  live.merge(uses_of(record.of(HostPhase::second_call)));
  std::vector<Step> setup = setup_with_weights(record);
  std::deque<Step> kept;
  for (; !setup.empty(); setup.pop_back()) {
    bool is_live = std::holds_alternative<LaunchStep>(setup.back());
    for_each_place(setup.back(), [&](const Place& place, PlaceUse use) {
      const bool is_global =
          record.allocations[place.buffer].scratch.origin == Scratch::Origin::global;
      is_live |= use != PlaceUse::read && (is_global || live.contains(place.buffer));
    });
    if (!is_live) continue;
    add_uses(setup.back(), live);
    kept.push_front(std::move(setup.back()));
  }
  std::vector<Step>& first = record.of(HostPhase::first_call).steps;
  first.insert(first.begin(), kept.begin(), kept.end());
}

class BufferNumbering {
 public:
  BufferNumbering(CallRecord& record, const Case& which)
      : record_(record),
        case_(which),
        first_outputs_(settle_returned(record, HostPhase::first_call, which)),
        second_outputs_(settle_returned(record, HostPhase::second_call, which)),
        first_uses_(uses_of(record.of(HostPhase::first_call))),
        second_uses_(uses_of(record.of(HostPhase::second_call))) {}

  CasePlan plan(bool has_state) {
    plan_.call = numbered(HostPhase::first_call, first_outputs_);
    SecondCall second{.kept = keep_for_second_call()};
    second.call = numbered(HostPhase::second_call, second_outputs_);
    const bool keeps_scratch = !second.kept.empty() && second.kept.back() >= first_scratch();
    if (has_state || keeps_scratch || plan_.call != second.call) plan_.second = second;
    return std::move(plan_);
  }

 private:
  using ScratchKind = std::tuple<std::size_t, DType, Scratch::Origin>;

  [[nodiscard]] std::size_t first_scratch() const {
    return case_.inputs.size() + case_.outputs.size();
  }

  [[nodiscard]] bool is_needed(const std::optional<TensorPlace>& result) const {
    return result && (first_uses_.contains(result->place.buffer) ||
                      second_uses_.contains(result->place.buffer));
  }

  // A tensor of the first call's is gone by the second, and reads as junk there.
  [[nodiscard]] static bool is_case_tensor(const Allocation& allocation, HostPhase phase) {
    return allocation.tensor && (allocation.phase == phase || allocation.phase == HostPhase::setup);
  }

  std::size_t buffer_of(std::size_t index, HostPhase phase) {
    const Allocation& allocation = record_.allocations[index];
    const auto [entry, is_new] = buffers_.try_emplace(index);
    if (!is_new) return entry->second;
    if (is_case_tensor(allocation, phase)) return entry->second = allocation.tensor.value_or(0);
    const Scratch& scratch = allocation.scratch;
    std::deque<std::size_t>& spare = spare_[{scratch.bytes, scratch.dtype, scratch.origin}];
    if (spare.empty()) {
      plan_.scratch.push_back(scratch);
      return entry->second = first_scratch() + plan_.scratch.size() - 1;
    }
    entry->second = spare.front();
    spare.pop_front();
    return entry->second;
  }

  // Leaves only the numbers that still hold, and offers the other scratch buffers for reuse.
  std::vector<std::size_t> keep_for_second_call() {
    std::map<std::size_t, std::size_t> by_buffer;
    std::set<std::size_t> kept;
    for (const auto& [index, buffer] : std::exchange(buffers_, {})) {
      const Allocation& allocation = record_.allocations[index];
      const bool is_kept = allocation.tensor
                               ? allocation.phase == HostPhase::setup
                               : second_uses_.contains(index) ||
                                     allocation.scratch.origin == Scratch::Origin::global;
      if (is_kept) {
        kept.insert(buffers_[index] = buffer);
      } else if (buffer >= first_scratch()) {
        by_buffer[buffer] = index;
      }
    }
    for (const auto& [buffer, index] : by_buffer) {
      const Scratch& scratch = record_.allocations[index].scratch;
      spare_[{scratch.bytes, scratch.dtype, scratch.origin}].push_back(buffer);
    }
    return {kept.begin(), kept.end()};
  }

  // A returned tensor becomes the output itself if it can, so that nothing need be copied. It
  // cannot if the output has gaps, since host code may write all of an allocation.
  std::vector<Step> collect(HostPhase phase, const ReturnedOutputs& returned) {
    std::vector<Step> copies;
    for (std::size_t i = 0; i < returned.size(); ++i) {
      const std::optional<TensorPlace>& given = returned[i];
      if (!given) continue;
      TensorPlace tensor = *given;
      const TensorLayout declared = layout_of(case_.outputs[i]);
      const std::size_t output = case_.inputs.size() + i;
      const std::size_t index = tensor.place.buffer;
      const Allocation& allocation = record_.allocations[index];
      const bool is_whole =
          fills(tensor, allocation.scratch.bytes) && lie_alike(tensor.layout, declared);
      if (is_whole && !allocation.tensor && !record_.allocation_of(output, phase) &&
          allocation.scratch.origin != Scratch::Origin::global &&
          first_uses_.contains(index) != second_uses_.contains(index)) {
        buffers_.try_emplace(index, output);
      }
      tensor.place.buffer = buffer_of(index, phase);
      if (is_whole && tensor.place.buffer == output) continue;
      copies.push_back(copy_between({{output}, declared}, tensor));
    }
    return copies;
  }

  Call numbered(HostPhase phase, const ReturnedOutputs& returned) {
    Call call{.steps = std::move(record_.of(phase).steps), .collect = collect(phase, returned)};
    for (Step& step : call.steps) {
      if (auto* op = std::get_if<LibraryStep>(&step)) {
        for (std::optional<TensorPlace>& result : op->results) {
          if (!is_needed(result)) result.reset();
        }
      }
      for_each_place(
          step, [&](Place& place, PlaceUse) { place.buffer = buffer_of(place.buffer, phase); });
    }
    return call;
  }

  CallRecord& record_;
  const Case& case_;
  ReturnedOutputs first_outputs_;
  ReturnedOutputs second_outputs_;
  AllocationSet first_uses_;
  AllocationSet second_uses_;
  CasePlan plan_{.is_recorded = true};
  std::map<std::size_t, std::size_t> buffers_;  // By allocation, for the call in hand.
  std::map<ScratchKind, std::deque<std::size_t>> spare_;
};

}  // namespace

CasePlan plan_of_record(CallRecord record, const Case& which, bool has_state) {
  keep_live_setup(record);
  return BufferNumbering(record, which).plan(has_state);
}

}  // namespace kbench
