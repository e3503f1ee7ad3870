#include "output_checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "junk.h"

namespace kbench {
namespace {

// Below this, one sample's rms may be small by chance, so it is taken across samples.
constexpr std::int64_t kFewElements = 64;
constexpr std::int64_t kErrorsPerChanceJunk = 8;
constexpr int kScaleSamples = 3;
constexpr int kFirstScaleSample = 1 << 30;

struct ObserveFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// As it is in the view that is compared, which for a tiny float holds fp32.
std::uint64_t junk_in_view(DType declared, DType viewed, int sample) {
  if (!is_tiny_float(declared)) return junk_pattern(viewed, sample);
  const auto value = static_cast<float>(decode_element(declared, junk_pattern(declared, sample)));
  return std::bit_cast<std::uint32_t>(value) * std::uint64_t{0x100000001};
}

// An output within this needs no close look, if its whole atol is as much.
double vouched_atol(const OutputHistory& history) {
  return history.experience.vouched_atol + history.rule.least_normal;
}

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
  std::vector<CaseTensor> compared = problem.which.outputs;
  if (problem.which.observe) {
    workspace_.draw_inputs(kFirstScaleSample, inits_);
    compared = oracle_.answer().described;
  }
  bool scale_unknown = false;
  bool precision_unknown = false;
  for (const CaseTensor& output : compared) {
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
  const Answer any = answer();
  const std::optional<Evaluation> eager = oracle_.eager(any.outputs);
  const std::optional<Evaluation> exact = oracle_.in_fp64(any.outputs);
  for (std::size_t i = 0; eager && exact && i < history_.size(); ++i) {
    const CaseTensor& output = eager->described[i];
    if (output.dtype != DType::fp64) continue;
    const Comparison* found = context_.ops.compare(eager->views[i], exact->views[i], 0, 0, 0);
    context_.device.synchronize();
    constexpr double kWithinFp64 = 0x1p-80;  // Squared.
    const bool in_fp64 = found->squared_error <= kWithinFp64 * found->answer.sum_of_squares;
    history_[i].rule = rule_for(problem_, output, in_fp64);
  }
}

Answer OutputChecker::answer_after_baseline(std::unique_ptr<Outputs> timed,
                                            std::optional<int> junk_sample) {
  if (!needs_precise_answer(problem_)) {
    return measured(oracle_.evaluation_of(std::move(timed)), junk_sample);
  }
  oracle_.settle(*timed);
  timed.reset();
  return measured(oracle_.answer(), junk_sample);
}

// Null unless the output can be compared as it lies, and by a bound that needs no rms.
const Comparison* OutputChecker::start_first_pass(std::size_t output, const Answer& answer,
                                                  int junk_sample) {
  if (problem_.which.observe) return nullptr;
  const OutputHistory& history = history_[output];
  const TensorView& actual = workspace_.outputs()[output];
  if (!history.rule.uses_reach || !actual.strides.empty()) return nullptr;
  return start_comparing(output, actual, answer, history.experience.rtol, vouched_atol(history),
                         junk_sample);
}

Answer OutputChecker::measured(Evaluation outputs, std::optional<int> junk_sample) {
  Answer answer{.outputs = std::move(outputs)};
  if (answer.outputs.views.size() != history_.size()) {
    const Hook& observe = problem_.which.observe.value();
    throw InputError(observe.declared, observe.function + "() must always return as many tensors");
  }
  std::vector<const Magnitude*> pending;
  std::vector<const Comparison*> passes;
  for (const TensorView& view : answer.outputs.views) {
    const Comparison* pass = passes.emplace_back(
        junk_sample ? start_first_pass(passes.size(), answer, *junk_sample) : nullptr);
    pending.push_back(pass != nullptr           ? &pass->answer
                      : is_floating(view.dtype) ? context_.ops.measure(view)
                                                : nullptr);
  }
  context_.device.synchronize();
  for (std::size_t i = 0; i < pending.size(); ++i) {
    const Magnitude found = pending[i] != nullptr ? *pending[i] : Magnitude{};
    const CaseTensor& output = answer.outputs.described[i];
    const std::int64_t elements = numel(answer.outputs.views[i].shape);
    if (found.nans > 0 && !output.may_be_nan) {
      throw TaskFault("reference_not_finite",
                      fmt::format("{}: the reference gives NaN in {} of the {} elements of {}; if "
                                  "that is meant, give the output `may_be_nan: true`",
                                  to_string(output.declared), found.nans, elements, output.name));
    }
    OutputHistory& history = history_[i];
    if (elements >= kFewElements) history.sum_of_squares = history.count = 0;
    history.sum_of_squares += found.sum_of_squares;
    history.count += static_cast<double>(found.finite);
    answer.rms.push_back(history.count > 0 ? std::sqrt(history.sum_of_squares / history.count) : 0);
    answer.magnitudes.push_back(found);
    answer.first_passes.push_back(passes[i] != nullptr ? std::optional(*passes[i]) : std::nullopt);
  }
  answer.close_looks.resize(pending.size());
  return answer;
}

// With the whole of atol: a close look would take the reference's own scatter for noise.
void OutputChecker::require_repeatable(Answer& answer) {
  const Evaluation again = oracle_.answer();
  if (const std::string fault = difference_in_shapes(again, answer.outputs); !fault.empty()) {
    throw TaskFault("reference_not_repeatable",
                    fmt::format("{}: in a second call on the same inputs, {}",
                                to_string(problem_.which.observe.value().declared), fault));
  }
  for (std::size_t i = 0; i < history_.size(); ++i) {
    const double atol = applied(i, history_[i].experience, answer).atol;
    const Comparison found = compare(i, again.views[i], answer, atol, 0).comparison;
    if (found.errors == 0) continue;
    const CaseTensor& output = again.described[i];
    throw TaskFault(
        "reference_not_repeatable",
        fmt::format("{}: two calls of the reference on the same inputs differ in {} "
                    "elements of {}, by up to {:.3g}",
                    to_string(output.declared), found.errors, output.name, found.max_abs_error));
  }
}

AppliedTolerance OutputChecker::applied(std::size_t output, const Experience& experience,
                                        const Answer& answer) const {
  return {answer.outputs.described[output].name, experience.rtol,
          history_[output].rule.atol(experience.rtol, answer.rms[output]), experience.l2_bound};
}

// It has run on the reference's outputs, so whatever fails now is due to these.
Evaluation OutputChecker::observe_candidate(std::span<const TensorView> outputs,
                                            const Answer& answer) {
  const std::optional<Hook>& observe = problem_.which.observe;
  if (!observe) return oracle_.observe(outputs);
  std::string fault;
  context_.turn_to(Actor::candidate);
  try {
    Evaluation actual = oracle_.observe(outputs);
    context_.turn_to(Actor::judge);
    fault = difference_in_shapes(actual, answer.outputs);
    if (fault.empty()) return actual;
  } catch (const OutOfMemory& error) {
    oracle_.observe(answer.outputs.outputs);  // Throws too, unless a wild size was the cause.
    fault = error.what();
  } catch (const std::runtime_error& error) {
    fault = error.what();
  }
  throw ObserveFailure(
      fmt::format("{}() fails on its outputs alone: {}", observe->function, fault));
}

std::vector<OutputCheck> OutputChecker::check(std::span<const TensorView> outputs, Answer& answer,
                                              int junk_sample) {
  std::vector<OutputCheck> checks(history_.size());
  try {
    const Evaluation actual = observe_candidate(outputs, answer);
    for (std::size_t i = 0; i < checks.size(); ++i) {
      const TensorView& view = actual.views[i];
      checks[i] = check_output(i, view, answer, junk_sample);
      if (checks[i].comparison.errors == 0) continue;
      const std::int64_t first = checks[i].comparison.first_wrong;
      checks[i].first_wrong = {actual.described[i].name, coordinates(view.shape, first),
                               context_.ops.read_element(view, first),
                               context_.ops.read_element(answer.outputs.views[i], first)};
    }
  } catch (const ObserveFailure& failure) {
    for (std::size_t i = 0; i < checks.size(); ++i) {
      checks[i] = {.reason = "observe_failed",
                   .message = failure.what(),
                   .experience = history_[i].experience};
    }
  }
  return checks;
}

const Comparison* OutputChecker::start_comparing(std::size_t output, const TensorView& actual,
                                                 const Answer& answer, double rtol, double atol,
                                                 int junk_sample) {
  const DType declared = answer.outputs.described[output].dtype;
  return context_.ops.compare(actual, answer.outputs.views[output], rtol, atol,
                              junk_in_view(declared, actual.dtype, junk_sample),
                              history_[output].rule.steps);
}

OutputCheck OutputChecker::compare(std::size_t output, const TensorView& actual,
                                   const Answer& answer, double atol, int junk_sample,
                                   const std::optional<Comparison>& known) {
  const CaseTensor& tensor = answer.outputs.described[output];
  const OutputRule& rule = history_[output].rule;
  const auto compare_within = [&](double rtol, double absolute) {
    const Comparison* found = start_comparing(output, actual, answer, rtol, absolute, junk_sample);
    context_.device.synchronize();
    return *found;
  };
  OutputCheck check{.experience = history_[output].experience};
  const double rtol = check.experience.rtol;
  check.bounds = {.rtol = rtol, .atol = atol, .steps = rule.steps};
  Comparison& found = check.comparison = known ? *known : compare_within(rtol, atol);
  if (tensor.updates) found.unwritten = 0;
  // Some wrong bytes look like junk by chance. An honest outlier that does is near its answer.
  if (size_of(tensor.dtype) == 1 && found.unwritten > 0) {
    if (rule.outliers > 0) {
      found.unwritten = (is_tiny_float(tensor.dtype) ? compare_within(rtol + 1, atol)
                                                     : compare_within(rtol, atol + 2))
                            .unwritten;
    } else if (found.unwritten * kErrorsPerChanceJunk < found.errors) {
      found.unwritten = 0;
    }
  }
  if (found.unwritten == 0 && std::isfinite(found.squared_error))
    check.most_outliers = rule.most_outliers(actual.shape);
  if (found.errors <= check.most_outliers) found.errors = 0;
  const double size = answer.magnitudes[output].sum_of_squares;
  check.l2_error = size > 0 ? std::sqrt(found.squared_error / size) : 0;
  return check;
}

// One pass settles an output that is no worse than one that has had a close look.
OutputCheck OutputChecker::check_output(std::size_t output, const TensorView& actual,
                                        Answer& answer, int junk_sample) {
  const OutputRule& rule = history_[output].rule;
  const Experience& experience = history_[output].experience;
  const double atol = applied(output, experience, answer).atol;
  const double vouched = rule.uses_reach ? std::min(atol, vouched_atol(history_[output])) : atol;
  std::optional<Comparison> first_pass = std::exchange(answer.first_passes[output], std::nullopt);
  if (vouched != vouched_atol(history_[output])) first_pass.reset();
  OutputCheck check = compare(output, actual, answer, vouched, junk_sample, first_pass);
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
    look = std::make_unique<CloseLook>(
        context_, problem_, workspace_, oracle_,
        ExpectedOutput{answer.outputs, output, expected, rule, answer.rms[output]});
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
