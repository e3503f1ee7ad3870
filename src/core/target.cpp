#include "kbench/core/target.h"

#include <algorithm>
#include <map>

#include "kbench/core/ascii.h"
#include "kbench/core/error.h"

namespace kbench {
namespace {

struct TypicalGpu {
  int compute_units;
  std::int64_t shared_kib;  // On NVIDIA, what a kernel may opt in to.
};

TypicalGpu typical_gpu(std::string_view arch, TypicalGpu otherwise) {
  // HIP counts pairs of compute units on RDNA (gfx10 and later).
  static const std::map<std::string_view, TypicalGpu> gpus{
      {"gfx906", {60, 64}},    {"gfx908", {120, 64}},  {"gfx90a", {104, 64}},
      {"gfx942", {304, 64}},   {"gfx950", {256, 160}}, {"gfx1030", {40, 64}},
      {"gfx1100", {48, 64}},   {"gfx1101", {30, 64}},  {"gfx1150", {8, 64}},
      {"gfx1151", {20, 64}},   {"gfx1200", {16, 64}},  {"gfx1201", {32, 64}},
      {"gfx1250", {256, 320}}, {"sm_70", {80, 96}},    {"sm_72", {8, 96}},
      {"sm_75", {40, 64}},     {"sm_80", {108, 163}},  {"sm_86", {84, 99}},
      {"sm_87", {16, 163}},    {"sm_89", {128, 99}},   {"sm_90", {132, 227}},
      {"sm_100", {148, 227}},  {"sm_103", {148, 227}}, {"sm_110", {20, 227}},
      {"sm_120", {170, 99}},   {"sm_121", {48, 99}}};
  const auto found = gpus.find(arch);
  return found == gpus.end() ? otherwise : found->second;
}

bool is_number_of_length(std::string_view text, std::size_t least, std::size_t most) {
  return text.size() >= least && text.size() <= most &&
         std::all_of(text.begin(), text.end(), ascii::is_digit);
}

// What follows the base name: ":sramecc+:xnack-".
bool is_feature_list(std::string_view text) {
  while (!text.empty()) {
    const std::string_view feature = base_arch(text.substr(1));
    if (!feature.ends_with('+') && !feature.ends_with('-')) return false;
    if (!ascii::is_identifier(feature.substr(0, feature.size() - 1))) return false;
    text.remove_prefix(feature.size() + 1);
  }
  return true;
}

bool is_amd_arch(std::string_view arch) {
  const std::string_view base = base_arch(arch);
  return base.starts_with("gfx") && base.size() > 3 && ascii::is_word(base.back()) &&
         is_number_of_length(base.substr(3, base.size() - 4), 2, 3) &&
         is_feature_list(arch.substr(base.size()));
}

}  // namespace

std::string_view base_arch(std::string_view arch) { return arch.substr(0, arch.find(':')); }

DType own_fp8(const Target& target) {
  return target.arch.starts_with("gfx94") ? DType::fp8_e4m3_fnuz : DType::fp8_e4m3;
}

Target target_for_arch(std::string_view arch) {
  Target target;
  target.arch = arch;
  TypicalGpu gpu{};
  std::string_view base = base_arch(arch);
  if (is_amd_arch(arch)) {
    gpu = typical_gpu(base, {64, 64});
    target.platform = Platform::amd;
    target.wave_size = base.size() == std::string_view("gfx942").size() ? 64 : 32;
    target.limits.grid = {2147483647, 65536, 65536};
    target.limits.threads_per_axis = (std::int64_t{1} << 32) - 1;
  } else {
    base = arch;
    if (base.ends_with('a') || base.ends_with('f')) base.remove_suffix(1);
    if (!base.starts_with("sm_") || !is_number_of_length(base.substr(3), 2, 3)) {
      throw InputError("unknown architecture '" + target.arch +
                       "'; expected a name such as gfx942, gfx90a:xnack- or sm_90");
    }
    gpu = typical_gpu(base, {64, 48});
    target.platform = Platform::nvidia;
    target.wave_size = 32;
    target.limits.block = {1024, 1024, 64};
  }
  target.compute_units = gpu.compute_units;
  target.limits.shared_bytes = gpu.shared_kib * 1024;
  return target;
}

Target cpu_target(int wave_size) {
  // Not the host's count of cores, so that a verdict does not depend on the host.
  constexpr int kComputeUnits = 4;
  return {Platform::cpu, "cpu", wave_size, kComputeUnits, target_for_arch("gfx942").limits};
}

}  // namespace kbench
