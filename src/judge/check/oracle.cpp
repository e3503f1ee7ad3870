#include "oracle.h"

#include "kbench/core/hash.h"
#include "tolerance.h"

namespace kbench {
namespace {

template <class Call>
std::optional<Evaluation> if_possible(Call call) {
  try {
    return call();
  } catch (const OutOfMemory&) {
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

bool is_continuous(const Init& init) {
  using enum Init::Kind;
  if (init.kind == normal) return init.second != 0;
  const bool has_range =
      init.kind == uniform || init.kind == lower || init.kind == upper || init.kind == symmetric;
  return has_range && init.first != init.second;
}

Oracle::Oracle(JudgeContext& context, const Problem& problem, Workspace& workspace)
    : context_(context), problem_(problem), workspace_(workspace) {}

std::unique_ptr<Outputs> Oracle::run(Baseline& baseline) {
  context_.turn_to_reference(Widening::none);
  allow_tf32(problem_.settings.allow_tf32);
  return baseline.run(problem_.which, workspace_.inputs());
}

Evaluation Oracle::settle(std::unique_ptr<Outputs> outputs) {
  std::vector<TensorView> views = outputs->views();
  if (outputs->changed_inputs()) workspace_.restore_inputs();
  return {std::move(outputs), std::move(views)};
}

Evaluation Oracle::evaluate(Widening widening) {
  context_.turn_to_reference(widening);
  allow_tf32(false);
  return settle(problem_.reference.call(problem_.which, workspace_.inputs(), widening));
}

Evaluation Oracle::answer() {
  return evaluate(needs_precise_answer(problem_) ? Widening::to_fp32 : Widening::none);
}

std::optional<Evaluation> Oracle::eager() {
  return if_possible([this] { return settle(run(problem_.reference)); });
}

std::optional<Evaluation> Oracle::in_fp64() {
  return if_possible([this] { return evaluate(Widening::to_fp64); });
}

std::optional<Evaluation> Oracle::with_jitter(const Jitter& jitter, std::uint64_t round) {
  const bool as_timed = std::holds_alternative<RoundingJitter>(jitter);
  context_.turn_to_reference(as_timed ? Widening::none : Widening::to_fp32);
  allow_tf32(as_timed && problem_.settings.allow_tf32);
  const std::uint64_t seed = derive_seed(workspace_.input_seed(0), round * 2 + (as_timed ? 1 : 0));
  return if_possible([&] {
    std::unique_ptr<Outputs> outputs =
        call_with_jitter(problem_.reference, problem_.which, workspace_.inputs(),
                         as_timed ? Widening::none : Widening::to_fp32, jitter, seed);
    std::vector<TensorView> views = outputs->views();
    return Evaluation{std::move(outputs), std::move(views)};
  });
}

}  // namespace kbench
