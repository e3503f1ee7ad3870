#include "kbench/record/record.h"

#include <algorithm>

#include "host_run.h"
#include "kbench/plan/build_choices.h"
#include "kbench/task/case_order.h"
#include "steps/call_record.h"

namespace kbench {
namespace {

bool is_whole_candidates(Status status) {
  return status == Status::compile_error || status == Status::unsupported ||
         status == Status::task_error;
}

void record_cases(const RecordOrder& order, Libraries& libraries, Program& program) {
  program.plans.resize(order.cases.size());
  std::optional<Failure> last_word;  // A crash or a hang ends the judging there too.
  for (const std::size_t i : small_cases_first(order.cases)) {
    try {
      program.plans[i] = last_word ? CasePlan{.failure = last_word}
                                   : record_case(order, libraries, order.cases[i]);
    } catch (const RecordingEnded& ended) {
      const Status status = ended.failure.status;
      if (is_whole_candidates(status)) {
        program = {.failure = ended.failure};
        return;
      }
      program.plans[i].failure = ended.failure;
      if (status == Status::crashed || status == Status::timeout) last_word = ended.failure;
    }
  }
}

void check_unrun_cases(const RecordOrder& order, Libraries& libraries, Program& program) {
  const auto has_failed = [](const CasePlan& plan) { return plan.failure.has_value(); };
  if (std::ranges::any_of(program.plans, has_failed)) return;
  std::optional<Failure> last_word;  // What the later cases would spend as long to say.
  for (const Case& which : order.unrun_cases) {
    CasePlan& plan = program.plans.emplace_back(CasePlan{.failure = last_word});
    try {
      if (!last_word) program.unrun_kernels.merge(check_case(order, libraries, which));
    } catch (const RecordingEnded& ended) {
      plan.failure = ended.failure;
      if (ended.failure.status == Status::timeout) last_word = plan.failure;
    } catch (const ProcessKilled&) {
      throw;
    } catch (const MachineError& error) {
      plan.failure = last_word = Failure{Status::machine_error, "compiler_failed", error.what()};
    }
  }
}

void add_new_diagnostics(const Extension& extension, std::vector<Diagnostic>& all) {
  for (const Diagnostic& one : extension.diagnostics) {
    const auto is_same = [&](const Diagnostic& other) {
      return one.message == other.message && one.where == other.where;
    };
    if (std::ranges::none_of(all, is_same)) all.push_back(one);
  }
}

}  // namespace

Program record_program(const RecordOrder& order) {
  Libraries libraries(order);
  Program program;
  if (order.file.form != CandidateForm::module) {
    libraries.build_candidate();
    program.failure = libraries.all().front().failure;
  }
  if (!program.failure) record_cases(order, libraries, program);
  if (!program.failure) check_unrun_cases(order, libraries, program);
  program.strings = libraries.strings();
  program.defines = with_tuning_defaults(order.file, order.defines);
  for (const Extension& extension : libraries.all()) {
    add_new_diagnostics(extension, program.diagnostics);
    if (!extension.code.binary.empty() && !program.failure) program.code.push_back(extension.code);
  }
  return program;
}

}  // namespace kbench
