#pragma once

#include <map>
#include <set>

#include "address_space.h"
#include "build/extension.h"
#include "message_fields.h"

namespace kbench {

// Turns host code's requests into steps. It checks every one, since host code may forge any.
class Recorder {
 public:
  // Libraries may be added to the list between requests.
  Recorder(const Case& which, const Target& target, const std::vector<Extension>& libraries)
      : case_(which), target_(target), libraries_(libraries) {}

  // The value that stands for one of the case's inputs or outputs in this phase. An input that is
  // updated in place is its output.
  Json value_of(std::size_t tensor);
  // The reply. These two throw RecordingEnded.
  Json answer(const Json& request, const Location& where);
  // Ends the present phase, in which the entry point returned this.
  void end_phase(const Json& returned);

  CallRecord take() { return std::move(record_); }

 private:
  Json dispatch(const Json& request);
  Json allocate(const Json& request);
  Json fill(const Json& request);
  Json copy(const Json& request);
  Json upload(const Json& request);
  Json symbol(const Json& request);
  Json parameters(const Json& request);
  Json launch(const Json& request);
  Json op(const Json& request);
  Json initialised(const Json& request);
  Json weight(const Json& request);

  std::size_t add_allocation(Scratch scratch);
  std::size_t allocation_of(std::size_t tensor);
  void add_step(Step step);
  void count_bytes(std::size_t bytes);
  Place span_at(const Json& address, std::size_t bytes) const;
  TensorPlace tensor_in(const Json& value);
  [[nodiscard]] Json value_of(const TensorPlace& tensor) const;
  Json with_operands(const Json& value, std::vector<TensorPlace>& operands);
  Json add_result(const TensorLayout& layout, bool is_junk, LibraryStep& step);
  [[nodiscard]] std::pair<std::size_t, std::size_t> kernel_at(const Json& place) const;

  const Case& case_;
  const Target& target_;
  const std::vector<Extension>& libraries_;

  CallRecord record_;
  AddressSpace addresses_;
  HostPhase phase_ = HostPhase::setup;
  Location where_;  // Of the request in hand.
  std::size_t requests_ = 0;
  std::size_t held_bytes_ = 0;
  std::map<std::size_t, std::size_t> tensors_;  // This phase's allocations for the case's own.
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> globals_;  // By code and global.
  std::map<std::pair<std::size_t, std::size_t>, std::uint64_t> allowed_shared_;  // By kernel_at().
  std::map<std::size_t, std::size_t> initialised_at_;  // How many setup steps came before.
  std::set<std::size_t> weights_;
};

}  // namespace kbench
