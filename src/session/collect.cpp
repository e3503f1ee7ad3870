#include <fmt/format.h>

#include "kbench/session/session.h"

namespace kbench {

std::vector<Result> collect_results(JobRunner& session, std::span<const Job> jobs,
                                    const Listener& listener, const ResultSink& in_order) {
  std::vector<Result> results(jobs.size());
  std::vector<bool> ended(jobs.size());
  std::size_t finished = 0;
  std::size_t passed_on = 0;

  Listener inner = listener;
  inner.on_result = [&](std::size_t job, Result& result, std::span<const CodeObject> code) {
    listener.on_result(job, result, code);
    results[job] = std::move(result);
    ended[job] = true;
    ++finished;
    for (; passed_on < jobs.size() && ended[passed_on]; ++passed_on) {
      in_order(passed_on, results[passed_on]);
    }
  };
  inner.on_progress = [&](const std::string& doing) {
    listener.on_progress(fmt::format("[{}/{}] {}", finished, jobs.size(), doing));
  };
  session.run(jobs, inner);
  return results;
}

}  // namespace kbench
