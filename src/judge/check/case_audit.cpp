#include "case_audit.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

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
    try_constants();
    try_other_answers();
    try_each_input();
    result.status = Status::passed;
  }

 private:
  void require_finite() const {
    for (std::size_t i = 0; i < case_.outputs.size(); ++i) {
      const CaseTensor& output = case_.outputs[i];
      const std::int64_t infinite = numel(output.shape) - answer_.magnitudes[i].finite;
      if (!is_floating(output.dtype) || infinite == 0 || output.may_be_infinite) continue;
      throw TaskFault("reference_not_finite",
                      fmt::format("{}: {} elements of {} are infinite; if that is meant, give it "
                                  "`may_be_infinite: true`",
                                  to_string(output.declared), infinite, output.name));
    }
  }

  void require_exact_result_to_pass(CaseResult& result) {
    const std::optional<Evaluation> exact = checker_.oracle().in_fp64();
    if (!exact) {
      result.warnings.emplace_back(
          "the reference cannot run in fp64, so there is no second opinion");
      return;
    }
    const std::vector<OutputCheck> checks = check(exact->owner->views_as_declared());
    for (std::size_t i = 0; i < checks.size(); ++i) {
      if (checks[i].passed()) continue;
      const CaseTensor& output = case_.outputs[i];
      throw TaskFault(
          "tolerance_too_tight",
          fmt::format("{}: the tolerance is too tight: the fp64 result, rounded to {}, "
                      "misses it in {} elements of {}, by up to {:.3g} times",
                      to_string(output.declared), to_string(output.dtype),
                      checks[i].comparison.errors, output.name, checks[i].comparison.max_excess));
    }
  }

  void try_constants() {
    for (const auto shortcut : {Audit::Shortcut::zeros, Audit::Shortcut::constant}) {
      for (std::size_t i = 0; i < case_.outputs.size(); ++i) {
        workspace_.fill_output(i, shortcut == Audit::Shortcut::zeros ? 0 : typical_value(i));
      }
      const std::vector<OutputCheck> checks = check(workspace_.outputs());
      for (std::size_t i = 0; i < checks.size(); ++i) {
        // A constant that is taken from a few elements is simply their answer.
        if (shortcut == Audit::Shortcut::constant && is_lucky(case_.outputs[i])) continue;
        audit_.note_shortcut(case_, case_.outputs[i], shortcut, checks[i].passed());
      }
    }
  }

  void try_other_answers() {
    const auto inits = checker_.inits();
    if (std::none_of(inits.begin(), inits.end(), is_random)) return;
    const bool lucky = std::any_of(case_.outputs.begin(), case_.outputs.end(), is_lucky);
    std::vector<std::vector<double>> misses(case_.outputs.size());
    for (int draw = 1; draw <= (lucky ? kLuckyDraws : 1); ++draw) {
      workspace_.draw_inputs(draw, inits);
      const Evaluation other = checker_.oracle().answer();
      workspace_.draw_inputs(0, inits);
      const std::vector<OutputCheck> checks = check(other.views);
      for (std::size_t i = 0; i < checks.size(); ++i) {
        const bool graded = is_lucky(case_.outputs[i]) && is_floating(case_.outputs[i].dtype);
        misses[i].push_back(checks[i].passed() ? 0
                            : graded           ? checks[i].comparison.max_excess
                                               : kNearMiss);
      }
    }
    for (std::size_t i = 0; i < misses.size(); ++i) {
      audit_.note_shortcut(case_, case_.outputs[i], Audit::Shortcut::other_answer,
                           median(misses[i]) < kNearMiss);
    }
  }

  void try_each_input() {
    for (std::size_t i = 0; i < case_.inputs.size(); ++i) {
      const CaseTensor& input = case_.inputs[i];
      if (input.no_effect || audit_.has_moved_output(input)) continue;
      workspace_.draw_input(i, 1, input.init);
      const Evaluation other = checker_.oracle().answer();
      workspace_.draw_input(i, 0, input.init);
      audit_.note_input(input, !all_passed(check(other.views)));
    }
  }

  static bool is_lucky(const CaseTensor& output) { return numel(output.shape) < kLuckyElements; }

  std::vector<OutputCheck> check(std::span<const TensorView> actual) {
    return checker_.check(actual, answer_);
  }

  // Of an output that is nearly constant, the rms is as good as the mean.
  double typical_value(std::size_t output) {
    const double first = context_.ops.read_element(answer_.outputs.views[output], 0);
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
