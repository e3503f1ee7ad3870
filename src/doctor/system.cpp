#include "system.h"

#include <sys/utsname.h>

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

namespace kbench {
namespace {

// By whole name, since any prefix would also match somebody's key or token.
// clang-format off
constexpr std::array kReportedVariables{
    "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL",
    "CUDA_DEVICE_ORDER", "ROCM_PATH", "HIP_PATH", "CUDA_HOME", "LD_LIBRARY_PATH", "LD_PRELOAD",
    "HSA_OVERRIDE_GFX_VERSION", "HSA_XNACK", "HSA_ENABLE_SDMA", "HSA_ENABLE_INTERRUPT",
    "HSA_NO_SCRATCH_RECLAIM", "HSA_CU_MASK", "HSA_TOOLS_LIB", "GPU_MAX_HW_QUEUES",
    "AMD_DIRECT_DISPATCH", "AMD_SERIALIZE_KERNEL", "AMD_SERIALIZE_COPY", "AMD_LOG_LEVEL",
    "HIP_LAUNCH_BLOCKING", "HIP_HOST_COHERENT", "HIP_FORCE_DEV_KERNARG", "MIOPEN_FIND_MODE",
    "CUDA_LAUNCH_BLOCKING", "CUDA_MODULE_LOADING", "NVIDIA_TF32_OVERRIDE",
    "PYTORCH_ALLOC_CONF", "PYTORCH_HIP_ALLOC_CONF", "PYTORCH_CUDA_ALLOC_CONF",
    "PYTORCH_TUNABLEOP_ENABLED", "TORCH_BLAS_PREFER_HIPBLASLT",
    "TORCH_ROCM_AOTRITON_ENABLE_EXPERIMENTAL",
    "KBENCH_HIPRTC_DIR", "KBENCH_CUDA_INCLUDE", "KBENCH_CXX", "KBENCH_CACHE_MB"};
// clang-format on

// The rest of the file's first line that starts with `key`.
std::string line_after(const char* path, std::string_view key = "") {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(key)) continue;
    std::erase(line, '"');
    return line.substr(key.size());
  }
  return "";
}

}  // namespace

Json describe_system() {
  utsname system{};
  uname(&system);
  return {{"os", line_after("/etc/os-release", "PRETTY_NAME=")},
          {"kernel", std::string(system.release)},
          {"machine", std::string(system.machine)},
          {"amdgpu", line_after("/sys/module/amdgpu/version")},
          {"nvidia", line_after("/proc/driver/nvidia/version", "NVRM version: ")}};
}

Json describe_environment() {
  Json variables = Json::object();
  for (const char* name : kReportedVariables) {
    if (const char* value = std::getenv(name)) variables[name] = value;
  }
  return variables;
}

}  // namespace kbench
