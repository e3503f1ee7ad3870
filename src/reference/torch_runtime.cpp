#include "torch_runtime.h"

#include <ATen/Context.h>
#include <ATen/DeviceAccelerator.h>
#include <ATen/ops/from_blob.h>
#include <dlfcn.h>
#include <torch/csrc/api/include/torch/version.h>

#include <filesystem>

#include "host_allocator.h"
#include "kbench/core/error.h"
#include "kbench/reference/reference.h"

static_assert(TORCH_VERSION_MAJOR * 100 + TORCH_VERSION_MINOR >= 209, "LibTorch 2.9 is needed");

namespace kbench {
namespace {

void set_tf32(bool allowed) {
  at::globalContext().setAllowTF32CuBLAS(allowed);
  at::globalContext().setAllowTF32CuDNN(allowed);
}

struct TorchSettings {
  TorchSettings() { set_tf32(false); }  // LibTorch starts with it on for convolutions.
  at::Device device = at::kCPU;
};

TorchSettings& torch_settings() {
  static TorchSettings settings;
  return settings;
}

}  // namespace

TorchInfo describe_torch() {
  TorchInfo info{.version = TORCH_VERSION};
  Dl_info library{};
  if (dladdr(reinterpret_cast<void*>(&at::globalContext), &library) != 0) {
    info.path = std::filesystem::path(library.dli_fname).parent_path().lexically_normal();
  }
  // Both are facts of the build. hasCUDA() would ask the driver.
  if (at::Context::hasROCM()) {
    info.platform = Platform::amd;
  } else if (at::Context::hasCUDART()) {
    info.platform = Platform::nvidia;
  }
  return info;
}

void use_torch_device(std::optional<int> gpu_index) {
  if (!gpu_index) {
    // By default LLVM's OpenMP threads spin for 200 ms after each operator, on the cores that
    // kernels need.
    setenv("KMP_BLOCKTIME", "1", 0);
    torch_settings().device = at::kCPU;
    bound_host_tensors();
    return;
  }
  // ROCm builds call their devices CUDA too.
  const at::Device device(at::kCUDA, static_cast<at::DeviceIndex>(*gpu_index));
  const std::string failure = "LibTorch cannot use GPU " + std::to_string(*gpu_index) + ": ";
  if (describe_torch().platform == Platform::cpu) {
    throw MachineError(failure + "it is a CPU build");
  }
  try {
    at::globalContext().lazyInitDevice(device.type());
    at::accelerator::setDeviceIndex(device.index());
  } catch (const c10::Error& error) {
    throw MachineError(failure + error.msg().substr(0, error.msg().find('\n')));
  }
  torch_settings().device = device;
}

void allow_tf32(bool allowed) {
  torch_settings();
  set_tf32(allowed);
}

void allow_kernel_search(bool allowed) { at::globalContext().setImmediateMiopen(!allowed); }

void release_torch_memory() {
  if (torch_device().is_cpu()) return;
  try {
    at::accelerator::emptyCache();
  } catch (const c10::Error& error) {
    throw MachineError("cannot release LibTorch's memory: " + error.msg());
  }
}

at::Device torch_device() { return torch_settings().device; }

at::ScalarType to_scalar_type(DType type) {
  return c10::getStringToDtypeMap().at(std::string(info_of(type).torch_name));
}

std::optional<DType> from_scalar_type(at::ScalarType type) {
  for (const DTypeInfo& ours : all_dtypes()) {
    if (to_scalar_type(ours.type) == type) return ours.type;
  }
  return std::nullopt;
}

at::Tensor wrap_tensor(const TensorView& view) {
  // With the device named, LibTorch does not ask the driver whose pointer this is.
  return at::for_blob(view.data, view.shape)
      .strides(view.strides.empty() ? at::OptionalIntArrayRef() : view.strides)
      .options(at::TensorOptions(to_scalar_type(view.dtype)).device(torch_device()))
      .target_device(torch_device())
      .make_tensor();
}

TensorView view_of(const at::Tensor& tensor) {
  return {tensor.data_ptr(), from_scalar_type(tensor.scalar_type()).value(), tensor.sizes().vec(),
          tensor.is_contiguous() ? Shape{} : tensor.strides().vec()};
}

HeldTensor hold(const at::Tensor& tensor) {
  return {std::make_shared<at::Tensor>(tensor), view_of(tensor)};
}

bool has_arithmetic_floats(const at::Tensor& tensor) {
  return tensor.is_floating_point() && tensor.element_size() > 1;
}

at::Tensor copy_as(const at::Tensor& tensor, at::ScalarType type, at::MemoryFormat format) {
  // Some tiny floats have no operator to copy them.
  const bool is_tiny = tensor.is_floating_point() && !has_arithmetic_floats(tensor);
  if (is_tiny) return copy_as(tensor.view(at::kByte), at::kByte, format).view(type);
  return tensor.to(at::device(torch_device()).dtype(type), false, /*copy=*/true, format);
}

}  // namespace kbench
