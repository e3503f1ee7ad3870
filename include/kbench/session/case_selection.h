#pragma once

#include <span>
#include <vector>

#include "kbench/device/device.h"
#include "kbench/session/settings.h"
#include "kbench/task/task.h"

namespace kbench {

// What a device that runs no large cases tells a candidate, where it does not vary the number.
inline constexpr int kUsualComputeUnits = 4;

// The cases that the settings ask for, in the task's order. Throws InputError if there are none.
std::vector<Case> select_cases(const Task& task, const Settings& settings, const DeviceInfo& info);

// The listed cases that are not `selected`, on a device that is too slow to run them by default.
std::vector<Case> listed_cases_left_out(const Task& task, const Settings& settings,
                                        const DeviceTraits& device, std::span<const Case> selected);

// Whether the launches of those are checked: not when the user has picked single cases.
bool checks_listed_cases(const Settings& settings);

}  // namespace kbench
