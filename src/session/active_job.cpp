#include "ticket.h"

#include <algorithm>
#include <numeric>

#include "case_selection.h"
#include "kbench/core/hash.h"
#include "kbench/core/limits.h"
#include "kbench/runner/verdict.h"
#include "repeat_command.h"

namespace kbench {
namespace {

constexpr std::size_t kMostPrintedBytes = std::size_t{64} << 10;

std::string first_error(const std::vector<Diagnostic>& diagnostics) {
  for (const Diagnostic& one : diagnostics) {
    if (one.severity == "error") return InputError(one.where, one.message).what();
  }
  return "the kernel does not compile";
}

}  // namespace

Ticket::Ticket(std::size_t index, const Job& job, const Target& target, bool compile_only)
    : index_(index), job_(job), target_(target), compile_only_(compile_only) {
  result_.task = job.entry->id;
  result_.kernel = job.kernel;
  result_.defines = job.settings->defines;
  try {
    prepare();
  } catch (const InputError& error) {
    fail(Status::task_error, "bad_task", error.what());
    return;
  }
  if (job.settings->baseline_only) {
    stage_ = Stage::judge;
  } else {
    read_kernel();
  }
}

void Ticket::prepare() {
  if (!job_.entry->task) throw InputError(job_.entry->error);
  cases_ = select_cases(*job_.entry->task, *job_.settings, target_.platform == Platform::cpu);
  result_.dtype = to_string(cases_.front().dtype);
  for (const Case& one : cases_) result_.cases.push_back(blank_result(one));
  pending_.resize(cases_.size());
  std::iota(pending_.begin(), pending_.end(), 0);
  // The small cases find most faults, and at once.
  std::stable_partition(pending_.begin(), pending_.end(),
                        [this](std::size_t i) { return cases_[i].kind != CaseKind::listed; });
}

std::optional<FileCopies> Ticket::sent_files() const {
  return job_.sent_files ? std::optional(job_.sent_files()) : std::nullopt;
}

void Ticket::read_kernel() {
  FileSource files(sent_files());
  if (!job_.kernel_text && !files.status(job_.kernel).exists) {
    return fail(Status::missing, "no_kernel",
                job_.kernel.empty() ? "--kernel holds no candidate for this task"
                                    : job_.kernel + ": no such file");
  }
  try {
    kernel_bytes_ =
        job_.kernel_text ? *job_.kernel_text : files.bytes(job_.kernel, limits::kSourceBytes);
    result_.sha256 = sha256(kernel_bytes_);
  } catch (const InputError& error) {
    result_.diagnostics.push_back({error.where(), "error", error.cause()});
    fail(Status::compile_error, "compile", error.what());
  }
}

std::string Ticket::doing() const {
  if (stage_ != Stage::judge) return result_.task;
  return result_.task + " " + cases_[pending_.front()].name;
}

CompileOrder Ticket::compile_order() const {
  const Settings& settings = *job_.settings;
  return {job_.kernel, kernel_bytes_, settings.include_folders, settings.defines, cases_,
          target_,     sent_files()};
}

void Ticket::compiled(CompileReply reply) {
  if (reply.was_killed && may_retry()) return;
  if (!reply.machine_error.empty()) {
    return fail(Status::machine_error, "compiler_failed", reply.machine_error);
  }
  program_ = std::move(reply.program);
  result_.diagnostics = program_.diagnostics;
  result_.defines.merge(program_.defines);
  if (!program_.code)
    return fail(Status::compile_error, "compile", first_error(result_.diagnostics));
  for (const CompiledKernel& kernel : program_.code->kernels) {
    result_.resources.push_back(kernel.resources);
  }
  lost_workers_ = 0;
  stage_ = Stage::judge;
  while (compile_only_ && stage_ == Stage::judge) {
    case_ended(unlaunched_result(cases_[pending_.front()], program_.plans[pending_.front()]));
  }
}

JudgeOrder Ticket::judge_order() const {
  const Task& task = *job_.entry->task;
  const Settings& settings = *job_.settings;
  JudgeOrder order{.task = task.id,
                   .reference_source = task.reference_source,
                   .reference_path = task.reference_path,
                   .code = program_.code,
                   .settings = {settings.seed, settings.tolerance, settings.allow_tf32},
                   .fail_fast = settings.fail_fast,
                   .audit = settings.audit};
  for (const std::size_t i : pending_) {
    order.cases.push_back(cases_[i]);
    if (program_.code) order.plans.push_back(program_.plans[i]);
  }
  return order;
}

void Ticket::case_ended(CaseResult result) {
  const bool last = pending_.size() == 1 || ends_kernel(result, job_.settings->fail_fast);
  result_.cases[pending_.front()] = std::move(result);
  pending_.pop_front();
  lost_workers_ = 0;
  if (!last) return;
  stage_ = Stage::done;
  conclude(result_, job_.settings->allow_skips);
  for (const CaseResult& one : result_.cases) {
    if (compile_only_ || !is_failure(one.status)) continue;
    result_.repeat = repeat_command(job_, one.name, target_);
    break;
  }
}

void Ticket::order_ended(const OrderEnd& end) {
  if (end.failure) fail(end.failure->status, end.failure->reason, end.failure->message);
  result_.warnings.insert(result_.warnings.end(), end.warnings.begin(), end.warnings.end());
}

void Ticket::fail_case(Status status, const std::string& reason, const std::string& message) {
  CaseResult result = blank_result(cases_[pending_.front()]);
  result.status = status;
  result.reason = reason;
  result.message = message;
  case_ended(std::move(result));
}

void Ticket::fail(Status status, const std::string& reason, const std::string& message) {
  stage_ = Stage::done;
  result_.status = status;
  result_.reason = reason;
  result_.message = message;
}

void Ticket::interrupt() {
  if (stage_ != Stage::done) fail(Status::not_run, "interrupted", "the run was interrupted");
}

std::string Ticket::admit_output(const std::string& text) {
  const std::size_t before = std::exchange(printed_bytes_, printed_bytes_ + text.size());
  if (before > kMostPrintedBytes) return "";
  if (printed_bytes_ <= kMostPrintedBytes) return text;
  result_.warnings.push_back("the kernel printed more than " + format_bytes(kMostPrintedBytes) +
                             ", and the rest was dropped");
  return text.substr(0, kMostPrintedBytes - before) + "\n[kbench: further output is dropped]\n";
}

Result Ticket::take_result() {
  if (!compile_only_ && target_.platform != Platform::cpu && !job_.settings->baseline_only) {
    result_.score = score_of(result_);
  }
  return std::move(result_);
}

}  // namespace kbench
