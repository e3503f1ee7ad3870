#pragma once

#include <vector>

#include "kbench/device/device.h"
#include "kbench/session/settings.h"
#include "kbench/task/task.h"

namespace kbench {

// The cases that the settings ask for, in the task's order. Throws InputError if there are none.
std::vector<Case> select_cases(const Task& task, const Settings& settings,
                               const DeviceTraits& device);

}  // namespace kbench
