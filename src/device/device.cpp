#include "kbench/device/cpu_device.h"
#include "kbench/device/gpu_device.h"

namespace kbench {

std::unique_ptr<Device> open_device(const DeviceInfo& info, std::function<void()> on_progress) {
  if (info.target.is_emulated) return open_emulated_device(info, std::move(on_progress));
  return info.target.platform == Platform::cpu ? open_cpu_device(info.target.wave_size)
                                               : open_gpu_device(info);
}

}  // namespace kbench
