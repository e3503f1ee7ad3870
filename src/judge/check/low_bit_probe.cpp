#include "low_bit_probe.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace kbench {
namespace {

constexpr double kHarmlessRoundings = 4;
// One input of many may be the only one that is narrowed, so an error this many times smaller than
// narrowing all of them would make is still suspect.
constexpr double kSuspectErrorRatio = 16;
constexpr double kUnfollowedRatio = 16;
constexpr std::size_t kMostProbedInputs = 8;

// For the outputs and inputs of one type.
class LowBitProbe {
 public:
  LowBitProbe(JudgeContext& context, const Problem& problem, Workspace& workspace,
              OutputChecker& checker, int sample, DType type)
      : context_(context),
        case_(problem.which),
        workspace_(workspace),
        checker_(checker),
        sample_(sample),
        type_(type),
        dropped_bits_(info_of(type).fraction_bits -
                      info_of(type == DType::fp64 ? DType::fp32 : DType::fp16).fraction_bits),
        mask_((std::uint64_t{1} << dropped_bits_) - 1) {
    for (std::size_t i = 0; i < case_.inputs.size(); ++i) {
      if (case_.inputs[i].dtype == type && is_continuous(checker.inits()[i])) inputs_.push_back(i);
    }
    for (std::size_t i = 0; i < case_.outputs.size(); ++i) {
      const OutputHistory& history = checker.history()[i];
      const OutputRule& rule = history.rule;
      // Where noise excuses errors, it may hide an honest output's answer to the probe too.
      if (rule.type == type && rule.is_default && !rule.is_coarse &&
          !history.experience.was_excused &&
          history.max_rel_error > kHarmlessRoundings * rule.rounding) {
        outputs_.push_back(i);
      }
    }
  }

  std::optional<std::string> run(const std::function<void()>& launch) {
    if (inputs_.empty() || outputs_.empty()) return std::nullopt;
    keep_suspect_outputs();
    if (outputs_.empty()) return std::nullopt;

    // Any narrower type rounds these two alike, to the nearest or by truncation. A long sum rounds
    // its terms too, but it meets ties among the first, which the second break upwards.
    const LowBits low{mask_, 0}, high{mask_, mask_ / 2};
    draw_all(low);
    launch();
    const std::vector<HeldTensor> before = copy_outputs();
    const std::optional<Evaluation> exact_before = in_fp64();
    for (const std::size_t input : largest_inputs()) {
      if (!exact_before) break;
      draw(input, high);
      const std::vector<std::uint64_t> intact = checksums(before, *exact_before);
      launch();
      if (checksums(before, *exact_before) != intact) throw overwrote_judges("copy of an output");
      const std::optional<Evaluation> exact = in_fp64();
      for (std::size_t k = 0; exact && k < outputs_.size(); ++k) {
        const std::size_t output = outputs_[k];
        if (!follows(output, before[k].view, exact_before->views[output], exact->views[output])) {
          return describe(output, input);
        }
      }
      draw(input, low);
    }
    return std::nullopt;
  }

 private:
  void draw(std::size_t input, const LowBits& low_bits) {
    context_.turn_to(Actor::judge);
    workspace_.draw_input(input, sample_, checker_.inits()[input], low_bits);
  }

  void draw_all(const LowBits& low_bits) {
    for (const std::size_t input : inputs_) draw(input, low_bits);
  }

  Comparison compare(const TensorView& a, const TensorView& b, double rtol = 0, double atol = 0) {
    const Comparison* found = context_.ops.compare(a, b, rtol, atol, 0);
    context_.device.synchronize();
    return *found;
  }

  void keep_suspect_outputs() {
    workspace_.draw_inputs(sample_, checker_.inits());
    const Evaluation whole = checker_.oracle().answer();
    draw_all({mask_, mask_ / 2 + 1});
    const Evaluation narrowed = checker_.oracle().answer();
    std::erase_if(outputs_, [&](std::size_t output) {
      const OutputHistory& history = checker_.history()[output];
      const double cost = compare(narrowed.views[output], whole.views[output]).squared_error;
      return !(std::sqrt(history.squared_error / history.samples) * kSuspectErrorRatio >
               std::sqrt(cost));
    });
  }

  [[nodiscard]] std::vector<std::size_t> largest_inputs() const {
    std::vector<std::size_t> inputs = inputs_;
    std::stable_sort(inputs.begin(), inputs.end(), [this](std::size_t a, std::size_t b) {
      return numel(case_.inputs[a].shape) > numel(case_.inputs[b].shape);
    });
    inputs.resize(std::min(inputs.size(), kMostProbedInputs));
    return inputs;
  }

  std::vector<HeldTensor> copy_outputs() {
    std::vector<HeldTensor> copies;
    copies.reserve(outputs_.size());
    for (const std::size_t output : outputs_)
      copies.push_back(contiguous_copy(workspace_.outputs()[output]));
    return copies;
  }

  std::vector<std::uint64_t> checksums(const std::vector<HeldTensor>& copies,
                                       const Evaluation& exact) {
    std::vector<std::uint64_t> found;
    for (std::size_t k = 0; k < outputs_.size(); ++k) {
      found.push_back(context_.ops.checksum(copies[k].view));
      found.push_back(context_.ops.checksum(exact.views[outputs_[k]]));
    }
    return found;
  }

  std::optional<Evaluation> in_fp64() {
    return checker_.oracle().in_fp64(checker_.oracle().observe(workspace_.outputs()));
  }

  // An honest output may be as coarse as its tolerance, so the exact one has to move further than
  // that, or a good part of it in many elements.
  bool has_clearly_moved(std::size_t output, const TensorView& before, const TensorView& after) {
    constexpr std::int64_t kManyElements = 256, kElementsPerMoved = 32;
    constexpr double kPartOfTolerance = 1.0 / 16;
    const double rtol = checker_.history()[output].rule.rtol;
    const std::int64_t elements = numel(before.shape);
    const Comparison slight = compare(after, before, kPartOfTolerance * rtol);
    if (slight.errors >= std::max(kManyElements, elements / kElementsPerMoved)) return true;
    const double rms = std::sqrt(slight.answer.sum_of_squares / static_cast<double>(elements));
    return compare(after, before, rtol, rtol * rms).errors > 0;
  }

  bool follows(std::size_t output, const TensorView& before, const TensorView& exact_before,
               const TensorView& exact_after) {
    const double moved =
        compare(contiguous_copy(workspace_.outputs()[output]).view, before).squared_error;
    const double due = compare(exact_after, exact_before).squared_error;
    return !(std::isfinite(due) && std::sqrt(moved) * kUnfollowedRatio < std::sqrt(due)) ||
           !has_clearly_moved(output, exact_before, exact_after);
  }

  [[nodiscard]] std::string describe(std::size_t output, std::size_t input) const {
    return fmt::format(
        "{} does not follow the last {} bits of input {}, as the reference does: the kernel takes "
        "it in less than {}{}",
        case_.outputs[output].name, dropped_bits_, case_.inputs[input].name, to_string(type_),
        type_ == DType::fp32 ? "; if that is meant, give --allow-tf32 or a tolerance" : "");
  }

  JudgeContext& context_;
  const Case& case_;
  Workspace& workspace_;
  OutputChecker& checker_;
  int sample_;
  DType type_;
  int dropped_bits_;
  std::uint64_t mask_;
  std::vector<std::size_t> inputs_;
  std::vector<std::size_t> outputs_;
};

}  // namespace

std::optional<std::string> find_dropped_bits(JudgeContext& context, const Problem& problem,
                                             Workspace& workspace, OutputChecker& checker,
                                             int sample, const std::function<void()>& launch) {
  if (problem.which.observe) return std::nullopt;  // Right outputs may then differ from run to run.
  try {
    for (const DType type : {DType::fp32, DType::fp64}) {
      if (auto fault =
              LowBitProbe(context, problem, workspace, checker, sample, type).run(launch)) {
        return fault;
      }
    }
  } catch (const OutOfMemory&) {
    return std::nullopt;  // The smaller cases are probed.
  } catch (const InputError&) {
    return std::nullopt;  // The reference refuses values so near the end of their range.
  }
  return std::nullopt;
}

}  // namespace kbench
