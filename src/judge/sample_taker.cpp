#include "sample_taker.h"

#include <utility>

#include "check/findings.h"
#include "kbench/reference/attention.h"
#include "replay/step_uses.h"

namespace kbench {
namespace {

bool looks_like_junk(const CaseResult& result) {
  constexpr double kFarBeyondRounding = 1e3;
  return result.unwritten > 0 || result.nans > 0 ||
         result.max_rel_error.value_or(0) > kFarBeyondRounding;
}

void add_unwritten_shared_reads(const std::vector<Location>& places, CaseResult& result) {
  const char* before = ". Shared memory (LDS) that nothing had written was read at ";
  for (const Location& place : places) {
    result.message += std::exchange(before, " and ") + to_string(place);
    result.diagnostics.push_back(
        {place, "error", "this reads shared memory (LDS) that nothing had written"});
  }
}

std::span<const std::size_t> kept_by(const SampleOrder& order) {
  return order.second != nullptr ? order.second->kept : std::span<const std::size_t>();
}

}  // namespace

SampleTaker::SampleTaker(JudgeContext& context, const Problem& problem, const Candidate* candidate,
                         Actor actor, Workspace& workspace)
    : context_(context),
      problem_(problem),
      candidate_(candidate),
      actor_(actor),
      workspace_(workspace),
      kernel_watch_(context.device, context.conditions.get()),
      reference_watch_(context.device, context.conditions.get()),
      inspected_(context.device.make_event()) {}

bool SampleTaker::take(const SampleOrder& order, OutputChecker& checker, CaseResult& result) {
  context_.turn_to(Actor::judge);
  workspace_.draw_inputs(order.number, checker.inits(), kept_by(order));
  // The candidate goes first, so that the answer is nowhere in memory while it runs.
  std::optional<Stopwatch::Reading> kernel_time;
  if (order.replay != nullptr) {
    try {
      kernel_time = run_and_inspect(order);
    } catch (const KernelFault&) {
      dump_sample(failed_sample(order, checker), nullptr, result);
      throw;
    }
  } else {
    flush_cache();
  }

  std::unique_ptr<Outputs> timed;
  const auto run_reference = [&] {
    reference_watch_.time([&] { timed = checker.oracle().run(); });
  };
  if (order.number == 0) {  // Its time is not kept.
    result.attention_backends = attention_backends_of([&] {
      if (!context_.times_precisely(problem_.which)) return run_reference();
      context_.work = work_of(workspace_.inputs(), run_reference);
    });
  } else {
    run_reference();
  }
  Answer answer = checker.answer_after_baseline(
      std::move(timed), order.replay != nullptr ? std::optional(order.number) : std::nullopt);
  if (order.times != nullptr) *order.times = {kernel_time, reference_watch_.read()};
  if (order.replay != nullptr) return check_outputs(order, checker, answer, result);
  if (order.number == 0) checker.require_repeatable(answer);
  return true;
}

bool SampleTaker::would_pass(const SampleOrder& order, OutputChecker& checker) {
  context_.turn_to(Actor::judge);
  workspace_.draw_inputs(order.number, checker.inits());
  try {
    run_and_inspect(order);
  } catch (const KernelFault&) {
    return false;
  }
  Answer answer = checker.answer();
  return all_passed(checker.check(workspace_.outputs(), answer, order.number));
}

Stopwatch::Reading SampleTaker::run_and_inspect(const SampleOrder& order) {
  inspected_->record();
  workspace_.fill_junk(order.number, kept_by(order));
  inspected_->wait();
  workspace_.keep_checksums();
  const Stopwatch::Reading reading = run_candidate(order);
  workspace_.inspect();
  inspected_->record();
  flush_cache();  // Queued before the wait below, to keep the device busy through it.
  inspected_->wait();
  workspace_.require_intact_guards();
  if (const std::string* name = workspace_.changed_input()) answer_changed_input(*name);
  return reading;
}

Stopwatch::Reading SampleTaker::run_candidate(const SampleOrder& order) {
  if (order.second == nullptr) {
    for (const std::unique_ptr<Module>& module : candidate_->modules) module->reset_globals();
  }
  flush_cache();
  allow_tf32(problem_.settings.allow_tf32);
  context_.device.begin_sample(order.number, workspace_.sample_seed(order.number));
  context_.turn_to(actor_);
  const bool warms_up = std::exchange(is_new_work_, false) &&
                        context_.device.info().traits.libraries_warm_up &&
                        order.share_clock == nullptr;
  kernel_watch_.time([&] {
    if (warms_up)
      return order.replay->queue_steps([this](const Step& step) { begin_new_step(step); });
    ShareClock* clock = order.share_clock;
    if (clock == nullptr) return order.replay->queue_steps();
    order.replay->queue_steps([clock](const Step& step) {
      clock->begin_step(std::holds_alternative<LibraryStep>(step));
    });
    clock->stop();
  });
  const Stopwatch::Reading reading = kernel_watch_.read();
  order.replay->queue_collection();
  context_.turn_to(Actor::judge);
  return reading;
}

// LibTorch's steps get the time to warm up, and the candidate's own kernels get none of it.
void SampleTaker::begin_new_step(const Step& step) {
  const bool in_library = std::holds_alternative<LibraryStep>(step);
  if (in_library == context_.warming_up) return;
  context_.device.synchronize();
  context_.turn_to(actor_);
  if (in_library) context_.note_warm_up();
}

void SampleTaker::flush_cache() {
  if (context_.times_precisely(problem_.which)) context_.conditions->flush_cache();
}

void SampleTaker::answer_changed_input(const std::string& name) {
  if (!problem_.settings.allow_in_place) {
    const std::string advice =
        candidate_->plan.is_recorded
            ? "if it is meant to work in place, give --allow-in-place"
            : "to work in place, `#pragma kbench copy` it to an output or a scratch buffer first";
    throw KernelFault(Status::wrong, "changed_input", "changed input " + name + "; " + advice);
  }
  workspace_.restore_inputs();
  flush_cache();
}

bool SampleTaker::check_outputs(const SampleOrder& order, OutputChecker& checker, Answer& answer,
                                CaseResult& result) {
  const std::vector<OutputCheck> checks = checker.check(workspace_.outputs(), answer, order.number);
  record_checks(checks, checker, answer, result);
  if (all_passed(checks)) {
    checker.remember(checks);
    return true;
  }

  record_failure(checks, answer, result);
  dump_sample(failed_sample(order, checker), &answer, result);
  if (result.reason == "observe_failed") return false;  // It may have spoilt the device.
  add_unwritten_shared_reads(context_.device.unwritten_shared_reads(), result);
  try {
    checker.require_repeatable(answer);
  } catch (const OutOfMemory&) {
    result.warnings.emplace_back("there was no room to check that the reference repeats");
  }
  diagnose(failed_sample(order, checker), checks, answer, result);
  if (looks_like_junk(result) && context_.device.usable())
    result.message += missing_zero_hint(order, checker, answer);
  return false;
}

FailedSample SampleTaker::failed_sample(const SampleOrder& order, OutputChecker& checker) {
  FailedSample sample{context_, problem_, workspace_, checker, order.number};
  if (order.second == nullptr)
    sample.run = [this, &order](int number) { run_and_inspect({number, order.replay}); };
  return sample;
}

std::string SampleTaker::missing_zero_hint(const SampleOrder& order, OutputChecker& checker,
                                           Answer& answer) {
  const std::string advice = missing_zero_advice(candidate_->plan, problem_.which);
  if (advice.empty() || order.second != nullptr) return "";
  try {
    workspace_.clear_writable();
    run_candidate({order.number, order.replay});
  } catch (const KernelFault&) {
    return "";  // The verdict stands; this launch was only for the hint.
  }
  if (problem_.settings.allow_in_place) workspace_.restore_inputs();
  if (!all_passed(checker.check(workspace_.outputs(), answer))) return "";
  return ". It is right when its buffers start as zeros: " + advice;
}

}  // namespace kbench
