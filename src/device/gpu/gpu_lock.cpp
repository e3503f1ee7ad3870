#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

#include "gpu/amd_driver.h"
#include "kbench/core/ascii.h"
#include "kbench/device/gpu_device.h"

namespace kbench {

// The lock is on a file that is there already. So it needs no permission to write, holds between
// users, ends with its process and leaves nothing behind. Without the card's own entry, all cards
// share the driver's. The partitions of a card share its memory and power, and so its lock.
GpuLock::GpuLock(const DeviceInfo& info) {
  const bool amd = info.target.platform == Platform::amd;
  const std::string bus_id = amd ? AmdDriver().card_of(info.bus_id) : ascii::lower(info.bus_id);
  const std::string driver = amd ? "/dev/kfd" : "/dev/nvidiactl";
  for (const std::string& path : {"/sys/bus/pci/devices/" + bus_id, driver, std::string("/dev")}) {
    file_ = FileDescriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    while (file_.is_open()) {
      if (flock(file_.get(), LOCK_EX) == 0) return;
      if (errno != EINTR) file_.reset();
    }
  }
  throw_system_error("lock GPU " + info.bus_id);
}

}  // namespace kbench
