#include "output_checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "junk.h"

namespace kbench {
namespace {

// Below this, one sample's rms may be small by chance, so it is taken across samples.
constexpr std::int64_t kFewElements = 64;
constexpr int kScaleSamples = 3;
constexpr int kFirstScaleSample = 1 << 30;
// A miss by more than this many tolerances is no rounding error of the reference's.
constexpr double kSecondOpinionReach = 100;

}  // namespace

bool all_passed(std::span<const OutputCheck> checks) {
  return std::all_of(checks.begin(), checks.end(), std::mem_fn(&OutputCheck::passed));
}

OutputChecker::OutputChecker(JudgeContext& context, const Problem& problem, Workspace& workspace,
                             std::vector<Init> inits)
    : context_(context),
      problem_(problem),
      workspace_(workspace),
      inits_(std::move(inits)),
      pools_(problem.which.outputs.size()) {
  if (inits_.empty()) {
    for (const CaseTensor& input : problem.which.inputs) inits_.push_back(input.init);
  }
  const auto& outputs = problem.which.outputs;
  const bool scale_unknown = std::any_of(outputs.begin(), outputs.end(), [&](const auto& output) {
    return numel(output.shape) < kFewElements && uses_rms(problem, output);
  });
  for (int i = 0; scale_unknown && i < kScaleSamples; ++i) {
    workspace_.draw_inputs(kFirstScaleSample + i, inits_);
    answer();
  }
}

std::unique_ptr<Outputs> OutputChecker::run(Baseline& baseline) {
  context_.turn_to(Actor::reference);
  allow_tf32(problem_.settings.allow_tf32);
  return baseline.run(problem_.which, workspace_.inputs());
}

Evaluation OutputChecker::evaluate(Widening widening) {
  context_.turn_to(Actor::reference);
  allow_tf32(false);
  return settle(problem_.reference.call(problem_.which, workspace_.inputs(), widening));
}

Evaluation OutputChecker::settle(std::unique_ptr<Outputs> outputs) {
  std::vector<TensorView> views = outputs->views();
  if (outputs->changed_inputs()) workspace_.restore_inputs();
  return {std::move(outputs), std::move(views)};
}

Evaluation OutputChecker::repeat() {
  return evaluate(needs_precise_answer(problem_) ? Widening::to_fp32 : Widening::none);
}

void OutputChecker::require_repeatable(const Answer& answer) {
  const std::vector<OutputCheck> checks = check(repeat().views, answer.outputs.views, answer);
  for (std::size_t i = 0; i < checks.size(); ++i) {
    if (checks[i].passed()) continue;
    const CaseTensor& output = problem_.which.outputs[i];
    throw TaskFault("reference_not_repeatable",
                    fmt::format("{}: two calls of the reference on the same inputs differ in {} "
                                "elements of {}, by up to {:.3g}",
                                to_string(output.declared), checks[i].comparison.errors,
                                output.name, checks[i].comparison.max_abs_error));
  }
}

std::optional<Evaluation> OutputChecker::evaluate_in_fp64() {
  try {
    return evaluate(Widening::to_fp64);
  } catch (const OutOfMemory&) {
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool OutputChecker::passes_second_opinion(std::vector<OutputCheck>& checks, const Answer& answer,
                                          int junk_sample) {
  if (needs_precise_answer(problem_)) return false;
  for (std::size_t i = 0; i < checks.size(); ++i) {
    const Comparison& found = checks[i].comparison;
    // An integer, such as an index of the maximum, is off by any amount when rounding flips it.
    const bool near =
        found.max_excess < kSecondOpinionReach || !is_floating(workspace_.outputs()[i].dtype);
    if (!near || found.nans > 0 || found.unwritten > 0) return false;
  }
  const std::optional<Evaluation> exact = evaluate_in_fp64();
  if (!exact) return false;
  const std::vector<OutputCheck> second =
      check(workspace_.outputs(), exact->views, answer, junk_sample);
  for (std::size_t i = 0; i < checks.size(); ++i) {
    if (!checks[i].passed() && !second[i].passed()) return false;
  }
  for (std::size_t i = 0; i < checks.size(); ++i) {
    if (!checks[i].passed()) checks[i] = second[i];
  }
  return true;
}

Answer OutputChecker::answer_after_baseline(std::unique_ptr<Outputs> timed) {
  if (&problem_.baseline == &problem_.reference) return answer_from(std::move(timed));
  settle(std::move(timed));
  return answer();
}

Answer OutputChecker::answer_from(std::unique_ptr<Outputs> eager) {
  Answer answer{.outputs = settle(std::move(eager))};
  if (!needs_precise_answer(problem_)) {
    measure(answer);
    set_tolerances(answer);
    return answer;
  }
  const Evaluation coarse = std::exchange(answer.outputs, repeat());
  measure(answer);
  for (std::size_t i = 0; i < pools_.size(); ++i) {
    answer.tolerances.push_back(
        tolerance_for(problem_, problem_.which.outputs[i], {.rms = pools_[i].basis.rms}));
  }
  const std::vector<OutputCheck> checks = check(coarse.views, answer.outputs.views, answer);
  for (std::size_t i = 0; i < pools_.size(); ++i) {
    // An eager call that overflows says nothing of what rounding costs.
    if (!std::isfinite(checks[i].l2_error)) continue;
    ToleranceBasis& basis = pools_[i].basis;
    basis.eager_excess = std::max(basis.eager_excess, checks[i].comparison.max_excess);
    basis.eager_l2 = std::max(basis.eager_l2, checks[i].l2_error);
  }
  set_tolerances(answer);
  return answer;
}

void OutputChecker::measure(Answer& answer) {
  std::vector<const Magnitude*> pending;
  for (const TensorView& view : answer.outputs.views) {
    pending.push_back(is_floating(view.dtype) ? context_.ops.measure(view) : nullptr);
  }
  context_.device.synchronize();
  for (std::size_t i = 0; i < pending.size(); ++i) {
    const Magnitude found = pending[i] != nullptr ? *pending[i] : Magnitude{};
    const CaseTensor& output = problem_.which.outputs[i];
    if (found.nans > 0) {
      throw TaskFault(
          "reference_not_finite",
          fmt::format("{}: the reference gives NaN in {} of the {} elements of {}",
                      to_string(output.declared), found.nans, numel(output.shape), output.name));
    }
    Pool& pool = pools_[i];
    if (numel(output.shape) >= kFewElements) pool.sum_of_squares = pool.count = 0;
    pool.sum_of_squares += found.sum_of_squares;
    pool.count += static_cast<double>(found.finite);
    pool.basis.rms = pool.count > 0 ? std::sqrt(pool.sum_of_squares / pool.count) : 0;
    answer.magnitudes.push_back(found);
  }
}

void OutputChecker::set_tolerances(Answer& answer) const {
  answer.tolerances.clear();
  for (std::size_t i = 0; i < pools_.size(); ++i) {
    answer.tolerances.push_back(
        tolerance_for(problem_, problem_.which.outputs[i], pools_[i].basis));
  }
}

std::vector<OutputCheck> OutputChecker::check(std::span<const TensorView> actual,
                                              std::span<const TensorView> expected,
                                              const Answer& answer, int junk_sample) {
  std::vector<const Comparison*> pending;
  for (std::size_t i = 0; i < actual.size(); ++i) {
    const AppliedTolerance& tolerance = answer.tolerances[i];
    pending.push_back(context_.ops.compare(actual[i], expected[i], tolerance.rtol, tolerance.atol,
                                           junk_pattern(actual[i].dtype, junk_sample)));
  }
  context_.device.synchronize();
  std::vector<OutputCheck> checks;
  for (std::size_t i = 0; i < actual.size(); ++i) {
    OutputCheck one{.comparison = *pending[i]};
    const double size = answer.magnitudes[i].sum_of_squares;
    one.l2_error = size > 0 ? std::sqrt(one.comparison.squared_error / size) : 0;
    const std::optional<double>& bound = answer.tolerances[i].l2;
    one.l2_passed = !bound || one.l2_error <= *bound;
    checks.push_back(one);
  }
  return checks;
}

}  // namespace kbench
