#pragma once

#include <string>
#include <vector>

#include "kbench/session/settings.h"

namespace kbench {

// What kbench found on this machine, in both forms.
struct Checkup {
  std::string text;
  std::string json;
  bool healthy = false;
};

// Also runs the checks that are named, or else all: the conformance kernels, and a test of each
// thing that the judge assumes of a device. Throws InputError for a name that is no check's.
Checkup examine_machine(const DeviceRequest& request, const std::vector<std::string>& checks);

}  // namespace kbench
