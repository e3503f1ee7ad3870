#include "workspace.h"

#include <fmt/format.h>

#include <set>

#include "junk.h"
#include "kbench/core/hash.h"

namespace kbench {
namespace {

// Refuses before anything is allocated, and says what the whole case needs.
void require_room(const Device& device, const Case& which, std::span<const Scratch> scratch) {
  const auto text = [](double bytes) {
    return format_bytes(static_cast<std::size_t>(std::min(bytes, 0x1p63)));
  };
  double scratch_bytes = 0;
  for (const Scratch& one : scratch) {
    if (one.origin == Scratch::Origin::allocated) scratch_bytes += static_cast<double>(one.bytes);
  }
  // The reference's outputs lie beside the candidate's.
  const double case_bytes = total_bytes(which.inputs) + 2 * total_bytes(which.outputs);
  const auto capacity = static_cast<double>(device.info().memory_bytes);
  if (scratch_bytes > capacity && case_bytes <= capacity) {
    throw KernelFault(Status::launch_error, "limit",
                      fmt::format("the kernel asks for {} of scratch, and the device has {}",
                                  text(scratch_bytes), text(capacity)));
  }
  const auto free = static_cast<double>(device.free_bytes());
  if (case_bytes + scratch_bytes <= free) return;
  throw OutOfMemory(fmt::format("{}: out of memory: the case needs at least {}, and {} is free",
                                to_string(which.declared), text(case_bytes + scratch_bytes),
                                text(free)));
}

}  // namespace

Workspace::Workspace(JudgeContext& context, const Problem& problem,
                     std::span<const Scratch> scratch)
    : context_(context),
      case_(problem.which),
      seed_(derive_seed(derive_seed(problem.settings.seed, problem.task), problem.which.name)) {
  require_room(context.device, case_, scratch);
  context.ops.reserve(scratch.size());
  const auto place = [this](const std::string& role, const CaseTensor& tensor) {
    slots_.push_back({tensor.name, role, tensor.dtype, byte_size(tensor.shape, tensor.dtype)});
    return TensorView{allocate(slots_.back()), tensor.dtype, tensor.shape};
  };
  for (const CaseTensor& tensor : case_.inputs) inputs_.push_back(place("input", tensor));
  for (const CaseTensor& tensor : case_.outputs) outputs_.push_back(place("output", tensor));
  for (const Scratch& one : scratch) {
    const bool is_allocated = one.origin == Scratch::Origin::allocated;
    slots_.push_back(
        {one.name, is_allocated ? "scratch buffer" : "library result", one.dtype, one.bytes});
    if (is_allocated) allocate(slots_.back());
  }
}

std::byte* Workspace::allocate(Slot& slot) {
  slot.buffer = context_.device.allocate(slot.bytes, slot.role + " " + slot.name);
  return slot.buffer->extent().data;
}

std::byte* Workspace::provide(std::size_t buffer) {
  Slot& slot = slots_.at(buffer);
  if (slot.buffer) return slot.buffer->extent().data;
  std::byte* data = allocate(slot);
  context_.ops.fill_junk(guarded(buffer), junk_pattern(slot.dtype, slot.sample));
  return data;
}

Guarded Workspace::guarded(std::size_t buffer) const {
  const Buffer::Extent where = slots_[buffer].buffer->extent();
  return {reinterpret_cast<unsigned char*>(where.data), static_cast<std::int64_t>(where.bytes),
          static_cast<std::int64_t>(where.guard_before),
          static_cast<std::int64_t>(where.guard_after),
          guard_pattern(slots_[buffer].dtype, slots_[buffer].sample, buffer)};
}

std::uint64_t Workspace::sample_seed(int sample) const {
  return derive_seed(seed_, static_cast<std::uint64_t>(sample));
}

std::uint64_t Workspace::input_seed(std::size_t input) const {
  return derive_seed(sample_seed(slots_[input].sample), input);
}

void Workspace::draw_inputs(int sample, std::span<const Init> inits,
                            std::span<const std::size_t> kept) {
  const std::set<std::size_t> same(kept.begin(), kept.end());
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    draw_input(i, same.contains(i) ? slots_[i].sample : sample, inits[i]);
  }
}

void Workspace::draw_input(std::size_t input, int sample, const Init& init,
                           const LowBits& low_bits) {
  Slot& slot = slots_[input];
  slot.sample = sample;
  slot.init = init;
  slot.low_bits = low_bits;
  slot.drawn =
      context_.ops.draw(guarded(input), case_.inputs[input], init, input_seed(input), low_bits);
}

void Workspace::restore_inputs() {
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    draw_input(i, slots_[i].sample, slots_[i].init, slots_[i].low_bits);
  }
}

void Workspace::fill_junk(int sample, std::span<const std::size_t> kept) {
  const std::set<std::size_t> same(kept.begin(), kept.end());
  for (std::size_t i = inputs_.size(); i < slots_.size(); ++i) {
    if (same.contains(i)) continue;
    slots_[i].sample = sample;
    if (slots_[i].buffer) context_.ops.fill_junk(guarded(i), junk_pattern(slots_[i].dtype, sample));
  }
}

void Workspace::clear_writable() {
  for (std::size_t i = inputs_.size(); i < slots_.size(); ++i) {
    if (slots_[i].buffer) context_.ops.fill_junk(guarded(i), 0);
  }
}

void Workspace::fill_output(std::size_t output, double value) {
  const CaseTensor& tensor = case_.outputs[output];
  const Init constant = is_floating(tensor.dtype) ? Init{Init::Kind::normal, value, 0}
                                                  : Init{Init::Kind::randint, value, value + 1};
  context_.ops.draw(guarded(inputs_.size() + output), tensor, constant, 0);
}

void Workspace::inspect() {
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const auto seed = i < inputs_.size() ? std::optional(input_seed(i)) : std::nullopt;
    slots_[i].found = slots_[i].buffer ? context_.ops.inspect(guarded(i), seed) : nullptr;
  }
}

void Workspace::require_intact_guards() const {
  for (const Slot& slot : slots_) {
    if (slot.found == nullptr) continue;
    const Integrity& found = *slot.found;
    const bool after = found.stray_after != kernels::kNowhere;
    if (!after && found.stray_before == kernels::kNowhere) continue;
    const auto bytes = static_cast<std::int64_t>(slot.bytes);
    const auto width = static_cast<std::int64_t>(size_of(slot.dtype));
    const std::int64_t element =
        after ? (bytes + found.stray_after) / width : -((found.stray_before + width - 1) / width);
    throw KernelFault(Status::wrong, "out_of_bounds",
                      fmt::format("wrote {} of {} {}, at element {} of {} (byte offset {})",
                                  after ? "past the end" : "before the start", slot.role, slot.name,
                                  element, bytes / width, element * width));
  }
}

const std::string* Workspace::changed_input() const {
  for (const Slot& slot : slots_) {
    if (slot.drawn != nullptr && slot.drawn->checksum != slot.found->checksum) return &slot.name;
  }
  return nullptr;
}

}  // namespace kbench
