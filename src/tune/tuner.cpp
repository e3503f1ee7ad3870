#include "kbench/tune/tuner.h"
#include "kbench/importer/importer.h"
#include "kbench/results/device_model.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>

#include "kbench/core/hash.h"
#include "kbench/core/statistics.h"
#include "kbench/judge/rules.h"
#include "kbench/process/interrupt.h"
#include "kbench/results/verdict.h"
#include "kbench/session/job_files.h"
#include "tune_cases.h"
#include "tune_journal.h"
#include "tune_space.h"
#include "tuned_file.h"

namespace kbench {
namespace {

constexpr double kSmallSpace = 32;
constexpr double kDefaultBudgetSeconds = 60;
// How many of the best screened configurations are measured in full, and how many once time is up.
constexpr std::size_t kPromotedPlaces = 8;
constexpr std::size_t kLatePromotedPlaces = 3;

Job tunable_job(const Options& options) {
  std::vector<Job> jobs = make_jobs(options.paths, options.kernels, options.settings);
  if (jobs.size() != 1) {
    throw InputError("tune takes one task and one kernel, not " + std::to_string(jobs.size()));
  }
  pin_files(jobs);
  import_tasks_of(jobs, {}, [](auto&&) {});
  const Job& job = jobs.front();
  if (!job.entry->error.empty()) throw InputError(job.entry->error);
  if (job.kernel.empty()) throw InputError("--kernel holds no kernel for this task");
  if (!job.entry->task) throw InputError("the import was interrupted");
  return job;
}

// Unset unless every one of the cases has a time.
std::optional<double> mean_case_ms(const TuneTrial& trial, const std::vector<std::string>& names) {
  std::vector<double> times;
  for (const std::string& name : names) {
    if (!trial.case_ms.contains(name)) return std::nullopt;
    times.push_back(trial.case_ms.at(name));
  }
  return geometric_mean(times);
}

void reject_trial(TuneTrial& trial, const Result& result) {
  trial.status = result.status == Status::partial ? Status::skipped : result.status;
  trial.message = result.message;
  trial.screening_ms = trial.time_ms = std::nullopt;
}

}  // namespace

class Tuner::Work {
 public:
  explicit Work(Options options)
      : job_(tunable_job(options)),
        options_(std::move(options)),
        space_(job_),
        search_(space_.sizes()),
        origin_(space_.sizes().size()),
        output_(tuned_file_path(job_, options_.output)),
        claims_(claim_inputs(options_, {&job_, 1})) {
    if (!space_.has_pragmas()) {
      throw InputError({job_.kernel},
                       "there is nothing to tune. Add a line such as `#pragma kbench tune TILE 16 "
                       "32 64`; see docs/guide/tune.md");
    }
    read_choices(output_);  // Another kind of file is refused before any work is done.
    claims_.writes(output_, "the tuned file");
    claims_.writes(options_.json, "--json");
  }

  const Tuning& prepare(const ChosenDevice& device) {
    tuning_ = {.run = {.seed = job_.settings->seed, .device = record_of(device)},
               .task = job_.entry->id,
               .kernel = job_.kernel,
               .arch = blank_choice(job_, record_of(device)).arch,
               .configurations = search_.size(),
               .exhaustive = options_.exhaustive || search_.size() <= kSmallSpace,
               .budget_seconds = options_.budget_seconds,
               .defaults = space_.defines_at(origin_)};
    if (!tuning_.exhaustive && !tuning_.budget_seconds) {
      tuning_.budget_seconds = kDefaultBudgetSeconds;
    }
    cases_ = choose_tune_cases(*job_.entry->task, *job_.settings, device.info, tuning_.exhaustive);
    tuning_.timed_cases = cases_.timed;
    tuning_.screening_cases = cases_.screening;

    const auto progress =
        std::filesystem::path(output_).replace_extension(tuning_.arch + ".progress");
    claims_.writes(progress, "the search's progress");
    journal_.emplace(progress, identity());
    for (const TuneTrial& trial : journal_->earlier_trials()) {
      if (const auto point = space_.point_of(trial.defines)) learn(*point, trial);
    }
    tuning_.resumed = trials_.size();
    return tuning_;
  }

  Tuning run(Session& session, const Listener& listener) {
    const std::optional<double> budget = tuning_.budget_seconds;
    advance(session, listener, kPromotedPlaces, true,
            [&] { return unjudged() || (budget && seconds() >= *budget); });
    tuning_.search_seconds = seconds();
    advance(session, listener, kLatePromotedPlaces, false, [this] { return unjudged(); });
    if (!unjudged()) confirm_best(session, listener);

    for (const Point& point : search_.ranking()) tuning_.trials.push_back(trials_.at(point));
    for (const auto& entry : trials_) {
      if (!entry.second.screening_ms) tuning_.trials.push_back(entry.second);
    }
    tuning_.run.versions = session.versions();
    tuning_.run.versions["kbench"] = kbench_version();
    if (interrupt_signal() == 0 && !unjudged()) journal_->remove();
    return std::move(tuning_);
  }

 private:
  using Point = TuneSearch::Point;

  struct Attempt {
    Point point;
    bool completes;  // If it passes, every timed and smoke case has.
    Job job;
  };

  [[nodiscard]] double seconds() const {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
    return spent.count() + journal_->earlier_seconds();
  }

  // Whether the last verdict blames the task or the machine, which another try would not mend.
  [[nodiscard]] bool unjudged() const {
    const std::vector<Result>& results = tuning_.run.results;
    return !results.empty() && outcome_of(results.back()) == Outcome::not_judged;
  }

  // All that the trials depend on, except the seed.
  [[nodiscard]] std::string identity() const {
    std::vector<std::string> words{space_.kernel_hash(), job_.entry->task->sha256,
                                   describe_model(tuning_.run.device),
                                   std::to_string(kRulesVersion)};
    for (std::string& word : flags_of({.settings = *job_.settings}, {Changes::each_case})) {
      words.push_back(std::move(word));
    }
    return sha256(fmt::format("{} {} {} {} {}", words, cases_.timed, cases_.first, cases_.second,
                              job_.settings->allow_skips));
  }

  [[nodiscard]] Job job_at(const Point& point, const std::vector<std::string>& cases) const {
    Settings settings = *job_.settings;
    settings.defines.merge(space_.defines_at(point));
    settings.case_names = cases;
    settings.always_checks_listed = true;
    settings.fail_fast = true;
    Job job = job_;
    job.settings = std::make_shared<const Settings>(std::move(settings));
    return job;
  }

  void learn(const Point& point, const TuneTrial& trial) {
    trials_[point] = trial;
    if (!trial.screening_ms) return search_.drop(point);
    search_.screened(point, *trial.screening_ms);
    if (trial.time_ms) search_.measured(point, *trial.time_ms);
  }

  void record(const Point& point, bool completes, const Result& result) {
    if (result.status == Status::not_run) return search_.postpone(point);
    TuneTrial trial = trials_[point];
    trial.defines = space_.defines_at(point);
    trial.status = Status::passed;
    for (const CaseResult& one : result.cases) {
      const bool timed = std::count(cases_.timed.begin(), cases_.timed.end(), one.name) > 0;
      if (timed && one.timing.kernel_ms) trial.case_ms[one.name] = *one.timing.kernel_ms;
    }
    trial.screening_ms = mean_case_ms(trial, cases_.screening);
    if (completes) trial.time_ms = mean_case_ms(trial, cases_.timed);
    // A step is a part of the verdict, whose earlier steps' cases have passed.
    Result so_far = result;
    for (const auto& timed : trial.case_ms) {
      so_far.cases.push_back({.name = timed.first, .status = Status::passed});
    }
    // Even with --allow-skips, times compare only if they are of the same cases.
    if (!passed(so_far) || !trial.screening_ms || (completes && !trial.time_ms)) {
      reject_trial(trial, result);
    }
    learn(point, trial);
    if (outcome_of(result) != Outcome::not_judged) journal_->add(trial, seconds());
  }

  [[nodiscard]] Listener passing_on(const Listener& outer) const {
    return {.on_progress =
                [this, &outer](const std::string& doing) {
                  outer.on_progress(fmt::format("[{}/{:.6g}, {:.0f} s] {}", trials_.size(),
                                                search_.size(), seconds(), doing));
                },
            .on_output = outer.on_output};
  }

  // Measures the promising configurations in full, and if it `explores`, screens new ones.
  void advance(Session& session, const Listener& outer, std::size_t places, bool explores,
               const std::function<bool()>& should_stop) {
    std::map<std::size_t, Attempt> attempts;
    std::size_t count = 0;
    const auto attempt = [&](const Point& point, bool promoted) -> const Job* {
      Attempt next{point, promoted || cases_.second.empty(),
                   job_at(point, promoted ? cases_.second : cases_.first)};
      return &attempts.emplace(count++, std::move(next)).first->second.job;
    };
    const auto next_job = [&]() -> const Job* {
      if (const auto point = search_.promote(places)) return attempt(*point, true);
      const std::optional<Point> point = explores ? search_.explore() : std::nullopt;
      return point ? attempt(*point, false) : nullptr;
    };
    Listener listener = passing_on(outer);
    listener.on_result = [&](std::size_t index, Result& result, std::span<const CodeObject>) {
      record(attempts.at(index).point, attempts.at(index).completes, result);
      if (result.status == Status::task_error) tuning_.run.results.push_back(std::move(result));
    };
    session.run_fed({next_job, should_stop}, listener);
  }

  // Judges the best alone on every case, then the next best, until one passes.
  void confirm_best(Session& session, const Listener& outer) {
    std::vector<Point> finalists = search_.ranking();
    // The budget may have ended before even the defaults had their turn.
    if (!trials_.contains(origin_)) finalists.push_back(origin_);
    Listener listener = passing_on(outer);
    listener.on_result = [this](std::size_t, Result& result, std::span<const CodeObject>) {
      tuning_.run.results.push_back(std::move(result));
    };
    for (const Point& point : finalists) {
      if (interrupt_signal() != 0) return;
      const Job job = job_at(point, cases_.last);
      session.run({&job, 1}, listener);
      const Result& result = tuning_.run.results.back();
      if (unjudged()) return;
      if (passed(result)) {
        if (!trials_.contains(point)) record(point, true, result);
        return choose(point, result);
      }
      record(point, true, result);
    }
  }

  void choose(const Point& point, const Result& result) {
    TunedChoice choice = blank_choice(job_, tuning_.run.device);
    choice.kernel_hash = space_.kernel_hash();
    choice.defines = result.defines;
    save_choice(output_, choice);
    tuning_.winner = space_.defines_at(point);
    tuning_.saved_in = output_;
  }

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Job job_;
  Options options_;
  TuneSpace space_;
  TuneSearch search_;
  Point origin_;
  std::filesystem::path output_;
  FileClaims claims_;

  TuneCases cases_;
  std::optional<TuneJournal> journal_;
  std::map<Point, TuneTrial> trials_;
  Tuning tuning_;
};

Tuner::Tuner(const Options& options) : work_(std::make_unique<Work>(options)) {}
Tuner::~Tuner() = default;

const Tuning& Tuner::prepare(const ChosenDevice& device) { return work_->prepare(device); }

Tuning Tuner::run(Session& session, const Listener& listener) {
  return work_->run(session, listener);
}

Outcome outcome_of(const Tuning& tuning) {
  if (tuning.winner) return Outcome::success;
  for (const TuneTrial& trial : tuning.trials) {
    if (trial.status == Status::machine_error) return Outcome::not_judged;
  }
  return std::max(Outcome::kernel_failed, worst_outcome(tuning.run.results));
}

}  // namespace kbench
