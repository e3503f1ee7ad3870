#include "case_audit.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "kbench/core/statistics.h"
#include "output_checker.h"

namespace kbench {
namespace {

// A few elements can agree by luck, so there the typical miss over several draws decides. Below
// three tolerances, a kernel that guesses would pass about one launch in five.
constexpr std::int64_t kLuckyElements = 16;
constexpr int kLuckyDraws = 7;
constexpr double kNearMiss = 3;

bool is_random(const Init& init) {
  if (init.kind == Init::Kind::either) return init.first != init.second;
  return init.kind != Init::Kind::identity && init.kind != Init::Kind::zeros &&
         init.kind != Init::Kind::causal;
}

bool has_elements(const TensorView& view) { return numel(view.shape) > 0; }

class CaseAudit {
 public:
  CaseAudit(JudgeContext& context, const Problem& problem, Audit& audit)
      : context_(context),
        case_(problem.which),
        audit_(audit),
        workspace_(context, problem, {}),
        checker_(context, problem, workspace_) {
    workspace_.draw_inputs(0, checker_.inits());
    answer_ = checker_.answer();
  }

  void run(CaseResult& result) {
    require_finite();
    checker_.require_repeatable(answer_);
    require_exact_result_to_pass(result);
    try_other_ties(result);
    // A tensor with no elements tells nothing apart.
    if (std::ranges::any_of(answer_.outputs.views, has_elements)) {
      try_constants();
      try_no_update();
      try_other_answers();
      try_each_input();
    }
    result.status = Status::passed;
  }

 private:
  void require_finite() const {
    for (std::size_t i = 0; i < compared().size(); ++i) {
      const CaseTensor& output = compared()[i];
      const TensorView& view = answer_.outputs.views[i];
      const Magnitude& size = answer_.magnitudes[i];
      const std::int64_t infinite = numel(view.shape) - size.finite - size.nans;
      if (!is_floating(view.dtype) || infinite == 0 || output.may_be_infinite) continue;
      throw TaskFault("reference_not_finite",
                      fmt::format("{}: {} elements of {} are infinite; if that is meant, give it "
                                  "`may_be_infinite: true`",
                                  to_string(output.declared), infinite, output.name));
    }
  }

  void require_exact_result_to_pass(CaseResult& result) {
    const std::optional<Evaluation> exact = checker_.oracle().in_fp64(answer_.outputs);
    if (!exact) {
      result.warnings.emplace_back(
          "the reference cannot run in fp64, so there is no second opinion");
      return;
    }
    const std::vector<OutputCheck> checks = check(exact->owner->views_as_declared());
    for (std::size_t i = 0; i < checks.size(); ++i) {
      if (checks[i].passed()) continue;
      const CaseTensor& output = compared()[i];
      if (checks[i].reason == "observe_failed") {
        throw TaskFault("tolerance_too_tight",
                        fmt::format("{}: for the fp64 result, {}", to_string(output.declared),
                                    checks[i].message));
      }
      throw TaskFault(
          "tolerance_too_tight",
          fmt::format("{}: the tolerance is too tight: the fp64 result, rounded to {}, "
                      "misses it in {} elements of {}, by up to {:.3g} times. If a few may be far "
                      "off, as at the steps of a quantiser, give `outliers`; if several answers "
                      "are right, `observe`",
                      to_string(output.declared), to_string(output.dtype),
                      checks[i].comparison.errors, output.name, checks[i].comparison.max_excess));
    }
  }

  // Moves far below any rounding change nothing but which of two equals wins.
  void try_other_ties(CaseResult& result) {
    const auto is_discrete = [](const CaseTensor& output) { return !is_floating(output.dtype); };
    if (std::ranges::none_of(case_.outputs, is_discrete)) return;
    constexpr ShareJitter kTieBreaker{0x1p-40, 0};
    const std::optional<Evaluation> other =
        checker_.oracle().with_jitter(answer_.outputs, kTieBreaker, 0, Widening::to_fp64);
    if (!other) return;
    const std::vector<OutputCheck> checks = check(other->owner->views_as_declared());
    for (std::size_t i = 0; i < checks.size(); ++i) {
      if (checks[i].passed()) continue;
      result.warnings.push_back(
          fmt::format("{}: {} fails for an answer of equal merit, in which ties fall the other "
                      "way; if a kernel may choose, give the task `observe`, or `outliers` for a "
                      "quantiser",
                      to_string(compared()[i].declared), compared()[i].name));
    }
  }

  // The results of `observe` count together: one may be a test that all right answers pass.
  void note_shortcut(Audit::Shortcut shortcut, const std::vector<std::optional<bool>>& passes) {
    const bool all_pass = std::ranges::count(passes, false) == 0;
    for (std::size_t i = 0; i < passes.size(); ++i) {
      if (!passes[i] || !has_elements(answer_.outputs.views[i])) continue;
      audit_.note_shortcut(case_, compared()[i], shortcut, case_.observe ? all_pass : *passes[i]);
    }
  }

  void try_constants() {
    for (const auto shortcut : {Audit::Shortcut::zeros, Audit::Shortcut::constant}) {
      for (std::size_t i = 0; i < case_.outputs.size(); ++i) {
        workspace_.fill_output(i, shortcut == Audit::Shortcut::zeros ? 0 : typical_value(i));
      }
      const std::vector<OutputCheck> checks = check(workspace_.outputs());
      std::vector<std::optional<bool>> passes(checks.size());
      for (std::size_t i = 0; i < checks.size(); ++i) {
        // A constant that is taken from a few elements is simply their answer.
        if (shortcut == Audit::Shortcut::zeros || !is_lucky(compared()[i]))
          passes[i] = checks[i].passed();
      }
      note_shortcut(shortcut, passes);
    }
  }

  void try_no_update() {
    if (has_empty_tensor(case_)) return;
    std::vector<TensorView> outputs = answer_.outputs.outputs;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      const CaseTensor& output = case_.outputs[i];
      if (!output.updates) continue;
      const TensorView right = std::exchange(outputs[i], workspace_.inputs()[*output.updates]);
      audit_.note_shortcut(case_, output, Audit::Shortcut::no_update, all_passed(check(outputs)));
      outputs[i] = right;
    }
  }

  void try_other_answers() {
    const auto inits = checker_.inits();
    if (!case_.prepare && std::ranges::none_of(inits, is_random)) return;
    const bool lucky = std::any_of(compared().begin(), compared().end(), is_lucky);
    std::vector<std::vector<double>> misses(compared().size());
    for (int draw = 1; draw <= (lucky ? kLuckyDraws : 1); ++draw) {
      workspace_.draw_inputs(draw, inits);
      const Evaluation other = checker_.oracle().answer();
      workspace_.draw_inputs(0, inits);
      const std::vector<OutputCheck> checks = check(other.outputs);
      for (std::size_t i = 0; i < checks.size(); ++i) {
        const bool graded = is_lucky(compared()[i]) && is_floating(compared()[i].dtype) &&
                            checks[i].reason != "observe_failed";
        misses[i].push_back(checks[i].passed() ? 0
                            : graded           ? checks[i].comparison.max_excess
                                               : kNearMiss);
      }
    }
    std::vector<std::optional<bool>> passes(misses.size());
    for (std::size_t i = 0; i < misses.size(); ++i) passes[i] = median(misses[i]) < kNearMiss;
    note_shortcut(Audit::Shortcut::other_answer, passes);
  }

  void try_each_input() {
    for (std::size_t i = 0; i < case_.inputs.size(); ++i) {
      const CaseTensor& input = case_.inputs[i];
      if (input.no_effect || audit_.has_moved_output(input)) continue;
      if (numel(input.shape) == 0) continue;
      const HeldTensor before =
          case_.prepare ? contiguous_copy(workspace_.inputs()[i]) : HeldTensor{};
      workspace_.draw_input(i, 1, input.init);
      // Then `prepare` makes it anew, whatever is drawn.
      const bool is_unchanged = before.owner && have_same_bits(before.view, workspace_.inputs()[i]);
      const Evaluation other = is_unchanged ? Evaluation{} : checker_.oracle().answer();
      workspace_.draw_input(i, 0, input.init);
      if (is_unchanged) continue;
      audit_.note_input(input, !difference_in_shapes(other, answer_.outputs).empty() ||
                                   !all_passed(check(other.outputs)));
    }
  }

  [[nodiscard]] const std::vector<CaseTensor>& compared() const {
    return answer_.outputs.described;
  }

  static bool is_lucky(const CaseTensor& output) { return numel(output.shape) < kLuckyElements; }

  std::vector<OutputCheck> check(std::span<const TensorView> actual) {
    return checker_.check(actual, answer_);
  }

  // Of an output that is nearly constant, the rms is as good as the mean.
  double typical_value(std::size_t output) {
    const TensorView& values = answer_.outputs.outputs[output];
    if (!has_elements(values)) return 0;
    const double first = context_.ops.read_element(values, 0);
    if (!is_floating(values.dtype) || case_.observe) return first;
    const Magnitude& size = answer_.magnitudes[output];
    if (size.finite == 0) return first;
    return std::copysign(std::sqrt(size.sum_of_squares / static_cast<double>(size.finite)), first);
  }

  JudgeContext& context_;
  const Case& case_;
  Audit& audit_;
  Workspace workspace_;
  OutputChecker checker_;
  Answer answer_;
};

}  // namespace

void audit_case(JudgeContext& context, const Problem& problem, Audit& audit, CaseResult& result) {
  CaseAudit(context, problem, audit).run(result);
}

}  // namespace kbench
