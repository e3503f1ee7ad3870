#pragma once

#include <string>

#include "kbench/session/settings.h"

namespace kbench {

// What kbench found on this machine, in both forms.
struct Checkup {
  std::string text;
  std::string json;
  bool healthy = false;
};

// Also judges the small kernels that ship inside the executable, which between them use what kbench
// promises on every device.
Checkup examine_machine(const DeviceRequest& request);

}  // namespace kbench
