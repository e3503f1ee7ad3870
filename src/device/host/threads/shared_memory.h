#pragma once

#include <vector>

#include "host/sandbox/fault_handler.h"
#include "kbench/process/mapping.h"
#include "runtime_abi.h"

namespace kbench::cpu {

// The static and dynamic shared memory of the blocks that one host thread runs. Each variable ends
// within a few bytes of an inaccessible gap; writes to the bytes around it are found afterwards.
class SharedMemory {
 public:
  // `storage` is the module's thread-local storage on this thread.
  SharedMemory(std::byte* storage, const std::vector<const kbench_cpu::KernelRecord*>& kernels);

  // Returns the start of the dynamic part.
  void* begin_launch(const kbench_cpu::KernelRecord& kernel, std::size_t dynamic_bytes,
                     std::byte junk);
  void fill_with_junk();
  void check_margins() const;
  [[nodiscard]] bool holds(std::uintptr_t address) const;
  // Reports the fault as an overrun if its address is in a variable's gap.
  void die_if_near(Fault fault) const;

 private:
  struct Variable {
    std::byte* data;
    std::size_t bytes;
    const char* name;  // Null for the dynamic part.

    [[nodiscard]] std::byte* margin_start() const { return data - kbench_cpu::kSharedMarginBytes; }
    [[nodiscard]] std::byte* gap_start() const {
      return data + (align_up(address_of(data) + bytes, kbench_cpu::kPageBytes) - address_of(data));
    }
  };
  [[noreturn]] static void die_of_overrun(const Variable& variable, Fault fault);

  std::byte* storage_;
  Mapping dynamic_;
  std::vector<Variable> variables_;  // Of the running kernel.
  std::byte junk_{};
};

}  // namespace kbench::cpu
