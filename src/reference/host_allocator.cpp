#include "host_allocator.h"

#include <c10/core/CPUAllocator.h>
#include <c10/core/alignment.h>
#include <malloc.h>

#include <atomic>
#include <cstdlib>

#include "kbench/core/tensor.h"
#include "kbench/process/host_memory.h"

namespace kbench {
namespace {

class BoundedHostAllocator final : public c10::Allocator {
 public:
  c10::DataPtr allocate(std::size_t bytes) override {
    void* data = nullptr;
    if (bytes > 0) {
      if ((unchecked_bytes_ += bytes) > kBytesBetweenChecks) require_room(bytes);
      TORCH_CHECK_WITH(OutOfMemoryError, posix_memalign(&data, c10::gAlignment, bytes) == 0,
                       "can't allocate memory for a tensor of ", format_bytes(bytes));
      held_bytes_ += malloc_usable_size(data);
    }
    return {data, data, release, c10::kCPU};
  }

  [[nodiscard]] c10::DeleterFnPtr raw_deleter() const override { return release; }
  void copy_data(void* to, const void* from, std::size_t bytes) const override {
    default_copy_data(to, from, bytes);
  }

 private:
  // Asking the system costs far less than writing this much.
  static constexpr std::size_t kBytesBetweenChecks = std::size_t{32} << 20;

  static void release(void* data) {
    held_bytes_ -= malloc_usable_size(data);
    std::free(data);
  }

  void require_room(std::size_t bytes) {
    unchecked_bytes_ = 0;
    const HostMemory memory = host_memory();
    const std::size_t held = held_bytes_;
    // What is held but not yet written to still counts as available.
    const std::size_t room =
        std::min(memory.available, memory.total - std::min(memory.total, held));
    TORCH_CHECK_WITH(OutOfMemoryError, bytes <= room, "not enough memory for a tensor of ",
                     format_bytes(bytes), ": other tensors hold ", format_bytes(held), ", and ",
                     format_bytes(room), " is free");
  }

  static inline std::atomic<std::size_t> held_bytes_ = 0;
  std::atomic<std::size_t> unchecked_bytes_ = 0;
};

}  // namespace

void bound_host_tensors() {
  static auto* const allocator = new BoundedHostAllocator;  // Tensors may outlive main().
  c10::SetCPUAllocator(allocator);
}

}  // namespace kbench
