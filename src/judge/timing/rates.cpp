#include "rates.h"

#include <fmt/format.h>

#include <algorithm>

#include "kbench/results/baseline.h"

namespace kbench {
namespace {

// Reading alone is a little faster than copying.
constexpr double kFastestShareOfCopy = 1.25;
constexpr double kNoisyInterval = 1.05;

}  // namespace

void rate_case(const CardState& card, const Case& which, CaseResult& result) {
  Timing& timing = result.timing;
  if (which.kind != CaseKind::listed || !timing.reference_ms) return;
  if (card.shared) {
    result.warnings.emplace_back("another program is using the GPU, which disturbs the times");
  }
  if (timing.unheld_samples > 0) {
    // Only host code has a share, and it may call LibTorch as the reference does.
    result.warnings.emplace_back(
        timing.library_share ? "the reference or the candidate waits for the GPU, or queues more "
                               "than it can hold, so its time includes the host's"
                             : "the reference waits for the GPU, so its time includes the host's");
  }
  if (!timing.kernel_ms) return;
  if (*timing.speedup * kNoisyInterval < timing.speedup_ci->second) {
    result.warnings.push_back(fmt::format(
        "the times are noisy: the speedup is between {:.3g} and {:.3g}. Is the GPU shared, or hot?",
        timing.speedup_ci->first, timing.speedup_ci->second));
  }

  const double seconds = *timing.kernel_ms / 1e3;
  const double bytes = which.bytes.value_or(total_bytes(which.inputs) + total_bytes(which.outputs));
  timing.gigabytes_per_second = bytes / seconds / 1e9;
  if (which.flops) timing.teraflops = *which.flops / seconds / 1e12;
  if (card.copy_rate == 0) return;
  timing.share_of_copy_rate = bytes / seconds / card.copy_rate;
  // A kernel may rightly touch only some pages of a cache, or some of what it updates.
  const auto is_in_place = [](const CaseTensor& output) { return output.updates.has_value(); };
  if (!which.bytes && (which.prepare || std::ranges::any_of(which.outputs, is_in_place))) return;
  // What still lies in the cache at the end has not been written yet.
  const double moved = bytes - static_cast<double>(card.cache_bytes);
  const double floor_seconds = moved / (kFastestShareOfCopy * card.copy_rate);
  timing.below_floor = seconds < floor_seconds;
  if (!timing.below_floor) return;
  result.warnings.push_back(fmt::format(
      "the time is below the {:.3g} ms that moving the tensors once takes: the kernel cannot have "
      "read all its inputs",
      1e3 * floor_seconds));
}

void warn_of_slow_attention(const Target& target, CaseResult& result) {
  if (!scores_slow_attention(result)) return;
  std::string warning(kSlowAttentionWarning);
  if (target.platform == Platform::amd && target.wave_size == 32) {
    warning += "; on Radeons TORCH_ROCM_AOTRITON_ENABLE_EXPERIMENTAL=1 may give a fused one";
  }
  result.warnings.push_back(std::move(warning));
}

}  // namespace kbench
