#include "examiner.h"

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

}  // namespace

bool all_passed(std::span<const Mark> marks) {
  return std::all_of(marks.begin(), marks.end(), [](const Mark& mark) { return mark.passed(); });
}

Examiner::Examiner(Bench& bench, const Problem& problem, Workspace& workspace,
                   std::vector<Init> inits)
    : bench_(bench),
      problem_(problem),
      workspace_(workspace),
      inits_(std::move(inits)),
      pools_(problem.which.outputs.size()) {
  const auto& outputs = problem.which.outputs;
  const bool scale_unknown = std::any_of(outputs.begin(), outputs.end(), [&](const auto& output) {
    return numel(output.shape) < kFewElements && uses_rms(problem, output);
  });
  for (int i = 0; scale_unknown && i < kScaleSamples; ++i) {
    workspace_.draw_inputs(kFirstScaleSample + i, inits_);
    answer();
  }
}

std::unique_ptr<Outputs> Examiner::call(Widening widening, bool tf32) {
  bench_.turn_to(Actor::reference);
  allow_tf32(tf32);
  return problem_.reference.call(problem_.which, workspace_.inputs(), widening);
}

std::unique_ptr<Outputs> Examiner::call_baseline() {
  return call(Widening::none, problem_.settings.allow_tf32);
}

Evaluation Examiner::settle(std::unique_ptr<Outputs> outputs) {
  std::vector<TensorView> views = outputs->views();
  if (outputs->changed_inputs()) workspace_.restore_inputs();
  return {std::move(outputs), std::move(views)};
}

Evaluation Examiner::repeat() {
  return settle(call(needs_precise_answer(problem_) ? Widening::to_fp32 : Widening::none, false));
}

std::optional<Evaluation> Examiner::evaluate_in_fp64() {
  try {
    return settle(call(Widening::to_fp64, false));
  } catch (const OutOfMemory&) {
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Answer Examiner::answer_from(std::unique_ptr<Outputs> baseline) {
  Answer answer{.outputs = settle(std::move(baseline))};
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
  const std::vector<Mark> marks = mark(coarse.views, answer.outputs.views, answer);
  for (std::size_t i = 0; i < pools_.size(); ++i) {
    // A baseline that overflows says nothing of what rounding costs.
    if (!std::isfinite(marks[i].l2_error)) continue;
    ToleranceBasis& basis = pools_[i].basis;
    basis.baseline_excess = std::max(basis.baseline_excess, marks[i].comparison.max_excess);
    basis.baseline_l2 = std::max(basis.baseline_l2, marks[i].l2_error);
  }
  set_tolerances(answer);
  return answer;
}

void Examiner::measure(Answer& answer) {
  std::vector<const Magnitude*> pending;
  for (const TensorView& view : answer.outputs.views) {
    pending.push_back(is_floating(view.dtype) ? bench_.instruments.measure(view) : nullptr);
  }
  bench_.device.synchronize();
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

void Examiner::set_tolerances(Answer& answer) const {
  answer.tolerances.clear();
  for (std::size_t i = 0; i < pools_.size(); ++i) {
    answer.tolerances.push_back(
        tolerance_for(problem_, problem_.which.outputs[i], pools_[i].basis));
  }
}

std::vector<Mark> Examiner::mark(std::span<const TensorView> actual,
                                 std::span<const TensorView> expected, const Answer& answer,
                                 int junk_sample) {
  std::vector<const Comparison*> pending;
  for (std::size_t i = 0; i < actual.size(); ++i) {
    const AppliedTolerance& tolerance = answer.tolerances[i];
    pending.push_back(bench_.instruments.compare(actual[i], expected[i], tolerance.rtol,
                                                 tolerance.atol,
                                                 junk_pattern(actual[i].dtype, junk_sample)));
  }
  bench_.device.synchronize();
  std::vector<Mark> marks;
  for (std::size_t i = 0; i < actual.size(); ++i) {
    Mark one{.comparison = *pending[i]};
    const double size = answer.magnitudes[i].sum_of_squares;
    one.l2_error = size > 0 ? std::sqrt(one.comparison.squared_error / size) : 0;
    const std::optional<double>& bound = answer.tolerances[i].l2;
    one.l2_passed = !bound || one.l2_error <= *bound;
    marks.push_back(one);
  }
  return marks;
}

}  // namespace kbench
