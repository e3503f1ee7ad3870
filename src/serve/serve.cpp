#include "kbench/serve/serve.h"

#include <nlohmann/json.hpp>

#include "kbench/importer/importer.h"
#include "line_reader.h"
#include "request.h"

namespace kbench {
namespace {

// Requests that arrive together are compiled in parallel, and answered in their order.
void serve_batch(const std::vector<std::string>& lines, Session& session, const Options& defaults,
                 Listener listener, const std::function<void(std::string_view)>& send) {
  std::vector<Json> replies;
  std::vector<Job> jobs;
  std::vector<std::size_t> reply_of_job;
  for (const std::string& line : lines) {
    Json& reply = replies.emplace_back(Json{{"schema", 1}, {"id", nullptr}});
    try {
      const Json request = parse_request(line);
      reply["id"] = request.value("id", Json());
      jobs.push_back(job_of_request(request, defaults));
      reply_of_job.push_back(replies.size() - 1);
    } catch (const InputError& error) {
      reply["status"] = "error";
      reply["error"] = error.what();
    }
  }

  std::size_t sent = 0;
  const auto send_finished = [&] {
    for (; sent < replies.size() && replies[sent].contains("status"); ++sent) {
      send(to_text(std::exchange(replies[sent], {}), -1));
    }
  };
  send_finished();
  listener.on_result = [&](std::size_t job, const Result& result, std::span<const CodeObject>) {
    const Json run = encode(Run{jobs[job].settings->seed, record_of(session.device())});
    Json& reply = replies[reply_of_job[job]];
    reply["seed"] = run["seed"];
    reply["device"] = run["device"];
    reply.update(encode(result));
    send_finished();
  };
  import_tasks_of(jobs, {}, listener.on_progress);
  session.run(jobs, listener);
}

}  // namespace

void serve_requests(Session& session, const Options& defaults, const Listener& listener,
                    const std::function<void(std::string_view line)>& send) {
  LineReader reader(kLongestRequest);
  session.keep_spare();
  for (auto lines = reader.next_lines(); !lines.empty(); lines = reader.next_lines()) {
    serve_batch(lines, session, defaults, listener, send);
    session.keep_spare();
  }
}

}  // namespace kbench
