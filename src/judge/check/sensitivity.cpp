#include "sensitivity.h"

#include <algorithm>
#include <cmath>

#include "error_sums.h"

namespace kbench {
namespace {

// docs/internals/method.md says how these were chosen.
constexpr double kReachMargin = 2;
constexpr double kNoiseMargin = 2;
constexpr double kMostScaleInRms = 1.5;
constexpr double kLeastShareInRoundings = 8;
constexpr double kLargestShare = 0.05;

const void* data_of(const std::unique_ptr<Buffer>& buffer) {
  return buffer ? buffer->extent().data : nullptr;
}

}  // namespace

Sensitivity::Sensitivity(JudgeContext& context, const Workspace& workspace, Oracle& oracle,
                         const ExpectedOutput& expected)
    : context_(context), workspace_(workspace), oracle_(oracle), expected_(expected) {}

double Sensitivity::share() const {
  const OutputRule& rule = expected_.rule;
  return std::min(std::max(rule.rtol, kLeastShareInRoundings * rule.rounding), kLargestShare);
}

void Sensitivity::note(Distances& distances, const TensorView& moved) {
  if (!distances.buffer) {
    const std::size_t bytes = byte_size(moved.shape, distance_type(expected_.values));
    try {
      distances.buffer = context_.device.allocate(bytes, "the judge");
    } catch (const OutOfMemory&) {
      distances.has_failed = true;
      return;
    }
    context_.device.fill(distances.buffer->extent().data, 0, bytes);
  }
  context_.ops.note_distances(moved, expected_.values, distances.buffer->extent().data);
}

void Sensitivity::measure_reach(int rounds) {
  if (!expected_.rule.uses_reach) return;
  const ShareJitter jitter{share(), expected_.rule.least_normal};
  for (; reach_.rounds < rounds && !reach_.has_failed; ++reach_.rounds) {
    const std::optional<Evaluation> moved =
        oracle_.with_jitter(expected_.answer, jitter, reach_.rounds, Widening::to_fp32);
    reach_.has_failed = !moved;
    if (moved) note(reach_, moved->views[expected_.index]);
  }
  if (reach_.has_failed) reach_.buffer.reset();  // Too few rounds would fail honest elements.
}

void Sensitivity::measure_noise(int rounds) {
  // An input is exact unless it is as wide as the arithmetic, whose first step then rounds it.
  const std::size_t width = expected_.rule.type == DType::fp64 ? sizeof(double) : sizeof(float);
  RoundingJitter jitter;
  for (std::size_t i = 0; i < workspace_.inputs().size(); ++i) {
    jitter.moves_input.push_back(size_of(workspace_.inputs()[i].dtype) >= width &&
                                 is_continuous(workspace_.init_of(i)));
  }
  for (; noise_.rounds < rounds && !noise_.has_failed; ++noise_.rounds) {
    const std::optional<Evaluation> moved =
        oracle_.with_jitter(expected_.answer, jitter, noise_.rounds, Widening::none);
    noise_.has_failed = !moved;
    if (moved) add_noise(moved->views[expected_.index]);
  }
}

void Sensitivity::add_noise(const TensorView& honest) {
  note(noise_, honest);
  honest_gains_.push_back(gain_of(weigh(honest, expected_.values, expected_.rule.rtol).all));
}

double Sensitivity::honest_gain(bool upwards) const {
  if (honest_gains_.empty()) return 0;
  const auto [lowest, highest] = std::minmax_element(honest_gains_.begin(), honest_gains_.end());
  return std::max(upwards ? *highest : -*lowest, 0.0) + (*highest - *lowest) / 2;
}

kernels::WeighArguments Sensitivity::bounds(double rtol) const {
  return {.reach = data_of(reach_.buffer),
          .noise = data_of(noise_.buffer),
          .doubles = distance_type(expected_.values) == DType::fp64,
          .rtol = rtol,
          .atol = expected_.rule.atol(rtol, expected_.rms),
          .least = expected_.rule.least_normal,
          .reach_gain = reach_.buffer ? kReachMargin * rtol / share() : 0,
          .noise_gain = kNoiseMargin,
          .scale_gain = reach_.buffer ? 1 / share() : 0,
          .most_scale = kMostScaleInRms * expected_.rms,
          .steps = expected_.rule.steps};
}

Weighing Sensitivity::weigh(const TensorView& actual, const TensorView& answer, double rtol) {
  const Weighing* found = context_.ops.weigh(actual, answer, bounds(rtol));
  context_.device.synchronize();
  return *found;
}

double Sensitivity::allowed_error(std::int64_t element, double rtol) {
  const kernels::WeighArguments job = bounds(rtol);
  const auto read = [&](const Distances& distances) {
    const TensorView all{distances.buffer->extent().data, distance_type(expected_.values), {}};
    return context_.ops.read_element(all, element);
  };
  const double size = std::abs(context_.ops.read_element(expected_.values, element));
  const double reach = reach_.buffer ? job.reach_gain * read(reach_) + job.least : job.atol;
  return rtol * size + std::min(job.atol, reach) +
         (noise_.buffer ? job.noise_gain * read(noise_) : 0);
}

}  // namespace kbench
