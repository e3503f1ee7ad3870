#include "emulated_gpu.h"

#include <elf.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "check/kernels/records.h"

namespace kbench::test {
namespace {

// Kept clear on each side of an allocation, so that a kernel which leaves one faults.
constexpr std::size_t kMarginBytes = 256;

// HIP is not told the size. A linker puts the section headers last.
std::string_view whole_object(const void* image) {
  Elf64_Ehdr header{};
  std::memcpy(&header, image, sizeof header);
  return {static_cast<const char*>(image),
          header.e_shoff + std::size_t{header.e_shnum} * header.e_shentsize};
}

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

}  // namespace

EmulatedGpu::EmulatedGpu() : machine_({.progress = [] {}, .print = print}) {}

EmulatedGpu& EmulatedGpu::instance() {
  static auto* const only = new EmulatedGpu;  // Tensors may outlive main().
  return *only;
}

hipError_t EmulatedGpu::call(const std::function<hipError_t()>& work) {
  try {
    if (stuck_ == hipSuccess) return work();
  } catch (const emulator::Fault& fault) {
    const bool is_access = fault.kind == emulator::Fault::Kind::out_of_bounds;
    stuck_ = is_access ? hipErrorIllegalAddress : hipErrorLaunchFailure;
    cause_ = fault.what();
  } catch (const std::runtime_error& error) {
    stuck_ = hipErrorNotSupported;
    cause_ = error.what();
  }
  return stuck_;
}

hipError_t EmulatedGpu::wait(const std::function<void()>& then) {
  return call([&] {
    if (hold_) std::exchange(hold_, nullptr)();
    then();
    return hipSuccess;
  });
}

const char* EmulatedGpu::error_text(hipError_t error) const {
  return error == stuck_ ? cause_.c_str() : "the emulated GPU refused the call";
}

void* EmulatedGpu::allocate(std::size_t bytes) {
  const std::scoped_lock lock(allocating_);
  void* block = nullptr;
  if (bytes > free_bytes_ || posix_memalign(&block, kMarginBytes, bytes + 2 * kMarginBytes) != 0) {
    return nullptr;
  }
  std::byte* data = static_cast<std::byte*>(block) + kMarginBytes;
  machine_.map({data, bytes}, "an allocation");
  sizes_[data] = bytes;
  free_bytes_ -= bytes;
  return data;
}

void EmulatedGpu::free(void* data) {
  if (data == nullptr) return;
  const std::scoped_lock lock(allocating_);
  machine_.unmap(static_cast<std::byte*>(data));
  free_bytes_ += sizes_.extract(data).mapped();
  std::free(static_cast<std::byte*>(data) - kMarginBytes);
}

EmulatedGpu::Module* EmulatedGpu::load(const void* image) {
  return new Module{machine_.load(whole_object(image))};
}

void EmulatedGpu::launch(const Function& function, emulator::Dispatch dispatch) {
  dispatch.symbol = dispatch.name = function.symbol;
  if (function.symbol.starts_with("_ZN6kbench7kernels4holdE")) {
    // It waits for the host, and touches no tensor. So it is put off until the host waits in turn.
    auto job = *static_cast<const kernels::HoldArguments*>(dispatch.arguments[0]);
    hold_ = [code = function.code, dispatch, job]() mutable {
      void* argument = &job;
      dispatch.arguments = {&argument, 1};
      code->launch(dispatch);
    };
    return;
  }
  (void)call([&] {
    // Waves take their turns in another order each time.
    machine_.begin_sample(launches_, launches_);
    ++launches_;
    function.code->launch(dispatch);
    return hipSuccess;
  });
}

}  // namespace kbench::test
