#include "shared_memory.h"

#include <algorithm>
#include <span>

namespace kbench::cpu {
namespace {

using kbench_cpu::kSharedGapBytes;
constexpr std::size_t kDynamicCapacity = std::size_t{256} << 10;
constexpr std::size_t kDynamicGap = std::size_t{1} << 20;

}  // namespace

SharedMemory::SharedMemory(std::byte* storage,
                           const std::vector<const kbench_cpu::KernelRecord*>& kernels)
    : storage_(storage), dynamic_(kDynamicCapacity + 2 * kDynamicGap, PROT_NONE, MAP_PRIVATE) {
  std::size_t most = 0;
  for (const kbench_cpu::KernelRecord* kernel : kernels) {
    most = std::max(most, kernel->shared_count);
    for (const auto& shared : std::span(kernel->shared, kernel->shared_count)) {
      const Variable variable{storage + shared.offset, shared.bytes, shared.name};
      std::byte* first_page =
          variable.margin_start() - address_of(variable.margin_start()) % kbench_cpu::kPageBytes;
      protect(first_page - kSharedGapBytes, kSharedGapBytes, PROT_NONE);
      protect(variable.gap_start(), kSharedGapBytes, PROT_NONE);
    }
  }
  variables_.reserve(most + 1);  // A confined process cannot allocate.
  protect(dynamic_.data() + kDynamicGap, kDynamicCapacity, PROT_READ | PROT_WRITE);
}

void* SharedMemory::begin_launch(const kbench_cpu::KernelRecord& kernel, std::size_t dynamic_bytes,
                                 std::byte junk) {
  if (dynamic_bytes + kbench_cpu::kPageBytes > kDynamicCapacity) {
    die({FaultReport::Kind::machine}, "%zu bytes of shared memory are too many", dynamic_bytes);
  }
  junk_ = junk;
  variables_.clear();
  for (const auto& shared : std::span(kernel.shared, kernel.shared_count)) {
    variables_.push_back({storage_ + shared.offset, shared.bytes, shared.name});
  }
  std::byte* end = dynamic_.data() + kDynamicGap + kDynamicCapacity;
  variables_.push_back(
      {end - align_up(dynamic_bytes, kbench_cpu::kSharedAlignment), dynamic_bytes, nullptr});
  return variables_.back().data;
}

void SharedMemory::fill_with_junk() {
  for (const Variable& variable : variables_) {
    std::fill(variable.margin_start(), variable.gap_start(), junk_);
  }
}

void SharedMemory::check_margins() const {
  for (const Variable& variable : variables_) {
    const auto check = [&](const std::byte* first, const std::byte* last) {
      const std::byte* changed = std::find_if(first, last, [&](std::byte b) { return b != junk_; });
      if (changed == last) return;
      die_of_overrun(variable, {.access = FaultReport::Access::write,
                                .address = address_of(changed),
                                .knows_thread = false});
    };
    check(variable.margin_start(), variable.data);
    check(variable.data + variable.bytes, variable.gap_start());
  }
}

bool SharedMemory::holds(std::uintptr_t address) const {
  return std::any_of(variables_.begin(), variables_.end(), [&](const Variable& variable) {
    return address - address_of(variable.data) < variable.bytes;
  });
}

void SharedMemory::die_if_near(Fault fault) const {
  for (const Variable& variable : variables_) {
    const bool near = variable.name == nullptr
                          ? dynamic_.holds(fault.address)
                          : fault.address >= address_of(variable.data) - kSharedGapBytes -
                                                 kbench_cpu::kPageBytes &&
                                fault.address < address_of(variable.gap_start()) + kSharedGapBytes;
    if (near) die_of_overrun(variable, fault);
  }
}

void SharedMemory::die_of_overrun(const Variable& variable, Fault fault) {
  fault.kind = FaultReport::Kind::shared_overrun;
  fault.address -= address_of(variable.data);
  if (variable.name == nullptr) die(fault, "dynamic shared memory (%zu bytes)", variable.bytes);
  die(fault, "__shared__ %s (%zu bytes)", variable.name, variable.bytes);
}

}  // namespace kbench::cpu
