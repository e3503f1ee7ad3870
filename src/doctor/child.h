#pragma once

#include <functional>
#include <string>

#include "finding.h"
#include "kbench/process/worker_link.h"

// A driver may hang or end its caller, so the doctor meets one only in children.
namespace kbench {

inline constexpr double kChildSeconds = 120;

// What `work` returns in a worker process. Throws MachineError if that dies, or spends more than
// `seconds` on anything but waiting for the device's lock.
std::string ask_child(const std::function<std::string(WorkerLink&)>& work,
                      double seconds = kChildSeconds);

// Whatever ends the check early is its failure, except a lack of memory or an interrupt.
Finding check_in_child(const std::function<Finding(WorkerLink&)>& check,
                       double seconds = kChildSeconds);

}  // namespace kbench
