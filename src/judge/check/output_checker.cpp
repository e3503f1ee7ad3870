#include "output_checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "junk.h"

namespace kbench {
namespace {

// Below this, one sample's rms may be small by chance, so it is taken across samples.
constexpr std::int64_t kFewElements = 64;
constexpr std::int64_t kErrorsPerChanceJunk = 8;
constexpr int kScaleSamples = 3;
constexpr int kFirstScaleSample = 1 << 30;

}  // namespace

bool all_passed(std::span<const OutputCheck> checks) {
  return std::all_of(checks.begin(), checks.end(), std::mem_fn(&OutputCheck::passed));
}

OutputChecker::OutputChecker(JudgeContext& context, const Problem& problem, Workspace& workspace,
                             std::vector<Init> inits)
    : context_(context),
      problem_(problem),
      workspace_(workspace),
      oracle_(context, problem, workspace),
      inits_(std::move(inits)) {
  if (inits_.empty()) {
    for (const CaseTensor& input : problem.which.inputs) inits_.push_back(input.init);
  }
  bool scale_unknown = false;
  bool precision_unknown = false;
  for (const CaseTensor& output : problem.which.outputs) {
    const OutputRule& rule = history_.emplace_back(OutputHistory{rule_for(problem, output)}).rule;
    scale_unknown = scale_unknown || (numel(output.shape) < kFewElements && rule.uses_rms);
    precision_unknown =
        precision_unknown || (output.dtype == DType::fp64 && rule.type != DType::fp64);
  }
  if (precision_unknown) find_outputs_in_fp64();
  for (OutputHistory& one : history_) one.experience.rtol = one.rule.rtol;
  for (int i = 0; scale_unknown && i < kScaleSamples; ++i) {
    workspace_.draw_inputs(kFirstScaleSample + i, inits_);
    answer();
  }
}

// An fp64 output of a narrower task is held to fp64 unless the reference itself has narrower steps.
void OutputChecker::find_outputs_in_fp64() {
  workspace_.draw_inputs(kFirstScaleSample, inits_);
  const std::optional<Evaluation> eager = oracle_.eager();
  const std::optional<Evaluation> exact = oracle_.in_fp64();
  for (std::size_t i = 0; eager && exact && i < history_.size(); ++i) {
    const CaseTensor& output = problem_.which.outputs[i];
    if (output.dtype != DType::fp64) continue;
    const Comparison* found = context_.ops.compare(eager->views[i], exact->views[i], 0, 0, 0);
    const Magnitude* size = context_.ops.measure(exact->views[i]);
    context_.device.synchronize();
    constexpr double kWithinFp64 = 0x1p-80;  // Squared.
    const bool in_fp64 = found->squared_error <= kWithinFp64 * size->sum_of_squares;
    history_[i].rule = rule_for(problem_, output, in_fp64);
  }
}

Answer OutputChecker::answer_after_baseline(std::unique_ptr<Outputs> timed) {
  if (&problem_.baseline == &problem_.reference && !needs_precise_answer(problem_)) {
    return measured(oracle_.settle(std::move(timed)));
  }
  oracle_.settle(std::move(timed));
  return answer();
}

Answer OutputChecker::measured(Evaluation outputs) {
  Answer answer{.outputs = std::move(outputs)};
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
    OutputHistory& history = history_[i];
    if (numel(output.shape) >= kFewElements) history.sum_of_squares = history.count = 0;
    history.sum_of_squares += found.sum_of_squares;
    history.count += static_cast<double>(found.finite);
    answer.rms.push_back(history.count > 0 ? std::sqrt(history.sum_of_squares / history.count) : 0);
    answer.magnitudes.push_back(found);
  }
  answer.close_looks.resize(pending.size());
  return answer;
}

// With the whole of atol: a close look would take the reference's own scatter for noise.
void OutputChecker::require_repeatable(Answer& answer) {
  const Evaluation again = oracle_.answer();
  for (std::size_t i = 0; i < history_.size(); ++i) {
    const double atol = applied(i, history_[i].experience, answer).atol;
    const Comparison found = compare(i, again.views[i], answer, atol, 0).comparison;
    if (found.errors == 0) continue;
    const CaseTensor& output = problem_.which.outputs[i];
    throw TaskFault(
        "reference_not_repeatable",
        fmt::format("{}: two calls of the reference on the same inputs differ in {} "
                    "elements of {}, by up to {:.3g}",
                    to_string(output.declared), found.errors, output.name, found.max_abs_error));
  }
}

AppliedTolerance OutputChecker::applied(std::size_t output, const Experience& experience,
                                        const Answer& answer) const {
  return {problem_.which.outputs[output].name, experience.rtol,
          history_[output].rule.atol(experience.rtol, answer.rms[output]), experience.l2_bound};
}

std::vector<OutputCheck> OutputChecker::check(std::span<const TensorView> actual, Answer& answer,
                                              int junk_sample) {
  std::vector<OutputCheck> checks;
  for (std::size_t i = 0; i < actual.size(); ++i) {
    checks.push_back(check_output(i, actual[i], answer, junk_sample));
  }
  return checks;
}

OutputCheck OutputChecker::compare(std::size_t output, const TensorView& actual,
                                   const Answer& answer, double atol, int junk_sample) {
  const TensorView& expected = answer.outputs.views[output];
  OutputCheck check{.experience = history_[output].experience};
  const double rtol = check.experience.rtol;
  const Comparison* found =
      context_.ops.compare(actual, expected, rtol, atol, junk_pattern(actual.dtype, junk_sample));
  context_.device.synchronize();
  check.comparison = *found;
  // Some wrong bytes look like junk by chance.
  if (size_of(actual.dtype) == 1 && found->unwritten * kErrorsPerChanceJunk < found->errors) {
    check.comparison.unwritten = 0;
  }
  const double size = answer.magnitudes[output].sum_of_squares;
  check.l2_error = size > 0 ? std::sqrt(found->squared_error / size) : 0;
  return check;
}

// One pass settles an output that is no worse than one that has had a close look.
OutputCheck OutputChecker::check_output(std::size_t output, const TensorView& actual,
                                        Answer& answer, int junk_sample) {
  const OutputRule& rule = history_[output].rule;
  const Experience& experience = history_[output].experience;
  const double atol = applied(output, experience, answer).atol;
  const double vouched =
      rule.uses_reach ? std::min(atol, experience.vouched_atol + rule.least_normal) : atol;
  OutputCheck check = compare(output, actual, answer, vouched, junk_sample);
  const bool l2_is_vouched = !rule.bounds_l2() || check.l2_error <= experience.vouched_l2;
  if (check.passed() && l2_is_vouched) return check;

  if (vouched != atol) check = compare(output, actual, answer, atol, junk_sample);
  const TensorView& expected = answer.outputs.views[output];
  if (check.comparison.nans > 0 || check.comparison.unwritten > 0) {
    const double first = context_.ops.read_element(expected, check.comparison.first_wrong);
    check.allowed_error = atol + experience.rtol * std::abs(first);
    return check;
  }
  std::unique_ptr<CloseLook>& look = answer.close_looks[output];
  if (!look) {
    look = std::make_unique<CloseLook>(context_, problem_, workspace_, oracle_,
                                       ExpectedOutput{output, expected, rule, answer.rms[output]});
  }
  return look->judge(actual, check);
}

void OutputChecker::remember(std::span<const OutputCheck> checks) {
  for (std::size_t i = 0; i < checks.size(); ++i) {
    OutputHistory& history = history_[i];
    history.experience = checks[i].experience;
    ++history.samples;
    history.squared_error += checks[i].comparison.squared_error;
    history.max_rel_error = std::max(history.max_rel_error, checks[i].comparison.max_rel_error);
  }
}

bool OutputChecker::is_in_doubt() const {
  return std::any_of(history_.begin(), history_.end(),
                     [](const OutputHistory& one) { return one.experience.is_in_doubt; });
}

}  // namespace kbench
