#pragma once

#include <hip/hip_runtime_api.h>

#include <functional>
#include <map>
#include <mutex>

#include "kbench/emulator/machine.h"

namespace kbench::test {

// A GPU whose kernels the emulator runs, each before its launch returns. That puts them in order
// with the work of LibTorch on the CPU.
class EmulatedGpu {
 public:
  // Too little to measure a rate of copying with, which would take seconds.
  static constexpr std::size_t kMemoryBytes = std::size_t{1} << 30;

  struct Function {
    emulator::Code* code;
    std::string symbol;
  };
  struct Module {
    std::unique_ptr<emulator::Code> code;
    std::map<std::string, Function> functions;
  };

  // It serves for every card, since each code object names its own architecture.
  static EmulatedGpu& instance();

  // Does the work unless an earlier error has stuck, as a kernel's fault does in HIP.
  hipError_t call(const std::function<hipError_t()>& work);
  // The same, for a call that waits for the queue.
  hipError_t wait(const std::function<void()>& then = [] {});
  [[nodiscard]] const char* error_text(hipError_t error) const;

  [[nodiscard]] std::size_t free_bytes() const { return free_bytes_; }
  // Null if there is no room. Any thread may call these two.
  void* allocate(std::size_t bytes);
  void free(void* data);

  Module* load(const void* image);
  // A fault is heard of at the next call.
  void launch(const Function& function, emulator::Dispatch dispatch);

 private:
  EmulatedGpu();

  emulator::Machine machine_;
  std::mutex allocating_;
  std::map<void*, std::size_t> sizes_;
  std::size_t free_bytes_ = kMemoryBytes;
  std::function<void()> hold_;
  int launches_ = 0;
  hipError_t stuck_ = hipSuccess;
  std::string cause_;
};

// From now on LibTorch's tensors lie in that GPU's memory, as those of a build for ROCm would.
void allocate_tensors_on_gpu();

}  // namespace kbench::test
