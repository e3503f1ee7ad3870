#pragma once

#include <string_view>

#include "kbench/compiler/compiler.h"

// What hipRTC accepts and another device's compiler does not is no fault of the kernel.
namespace kbench {

// Whether HIP has a function or type of this name that a stand-in for it may lack.
bool is_hip_extra(std::string_view name);

// Each throws MissingFeature if the first error in its compiler's log is about such a feature.
void check_host_log_for_missing_feature(std::string_view log);
void check_nvrtc_log_for_missing_feature(std::string_view log);
void check_hiprtc_log_for_ptx(std::string_view log);

[[noreturn]] void throw_cpu_device_lacks(const Location& where, std::string_view feature);

}  // namespace kbench
