#include <array>
#include <filesystem>

#include "gpu/amd_driver.h"
#include "gpu/gpu_api.h"
#include "kbench/device/gpu_device.h"

namespace kbench {
namespace {

bool was_built_for([[maybe_unused]] Platform vendor) {
#ifdef KBENCH_WITH_AMD
  if (vendor == Platform::amd) return true;
#endif
#ifdef KBENCH_WITH_NVIDIA
  if (vendor == Platform::nvidia) return true;
#endif
  return false;
}

std::vector<DeviceInfo> list_gpus(const GpuApi& api) {
  const auto check = [&api](int status) {
    if (status != 0) throw MachineError(api.version + " reports: " + api.error_text(status));
  };
  check(api.init(0));
  int count = 0;
  check(api.device_count(&count));
  std::vector<DeviceInfo> devices;
  for (int index = 0; index < count; ++index) {
    DeviceInfo info{.traits = gpu_traits(), .kind = "gpu", .runtime = api.version, .index = index};
    std::array<char, 256> text{};
    check(api.device_name(text.data(), text.size() - 1, index));
    info.name = text.data();
    check(api.device_bus_id(text.data(), text.size() - 1, index));
    info.bus_id = text.data();
    check(api.device_memory(&info.memory_bytes, index));
    check(api.describe_target(index, &info));
    if (info.target.platform == Platform::amd) {
      info.pci_id = AmdDriver().pci_id(info.bus_id);
      info.traits.libraries_warm_up = info.traits.reports_faults_late = true;
    }
    devices.push_back(std::move(info));
  }
  if (devices.empty()) throw MachineError(api.version + " reports no device");
  return devices;
}

}  // namespace

const GpuApi& gpu_api(Platform vendor) {
  if (vendor == Platform::amd) {
    static const GpuApi hip = bind_hip();
    return hip;
  }
  static const GpuApi cuda = bind_cuda();
  return cuda;
}

DeviceTraits gpu_traits() {
  return {.times_mean_something = true, .runs_large_cases = true, .slow_to_start = true};
}

GpuSurvey survey_gpus(Platform vendor) {
  GpuSurvey survey{.built = was_built_for(vendor)};
  try {
    const GpuApi& api = gpu_api(vendor);
    survey.runtime = api.version;
    survey.runtime_path = api.path;
    survey.devices = list_gpus(api);
  } catch (const std::runtime_error& error) {
    survey.problem = error.what();
    const std::string advice = vendor == Platform::amd ? AmdDriver().access_advice() : "";
    if (!advice.empty()) survey.problem += "; " + advice;
  }
  return survey;
}

bool has_gpu_driver(Platform vendor) {
  std::error_code ignored;
  return std::filesystem::exists(vendor == Platform::amd ? "/dev/kfd" : "/dev/nvidiactl", ignored);
}

}  // namespace kbench
