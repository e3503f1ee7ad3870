#include <c10/core/CPUAllocator.h>

#include "emulated_gpu.h"

namespace kbench::test {
namespace {

class TensorAllocator final : public c10::Allocator {
 public:
  c10::DataPtr allocate(std::size_t bytes) override {
    void* data = EmulatedGpu::instance().allocate(bytes);
    TORCH_CHECK_WITH(OutOfMemoryError, data != nullptr, "the emulated GPU is out of memory");
    return {data, data, release, c10::kCPU};
  }

  [[nodiscard]] c10::DeleterFnPtr raw_deleter() const override { return release; }
  void copy_data(void* to, const void* from, std::size_t bytes) const override {
    default_copy_data(to, from, bytes);
  }

 private:
  static void release(void* data) { EmulatedGpu::instance().free(data); }
};

}  // namespace

void allocate_tensors_on_gpu() {
  constexpr std::uint8_t kAboveKbenchsOwn = 1;
  static auto* const allocator = new TensorAllocator;
  c10::SetCPUAllocator(allocator, kAboveKbenchsOwn);
}

}  // namespace kbench::test
