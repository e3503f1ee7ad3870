#include <fmt/format.h>

#include <set>

#include "kbench/core/files.h"
#include "kbench/importer/importer.h"
#include "kbench/session/job_files.h"
#include "kbench/sweep/sweep.h"

namespace kbench {

Run compile_sweep(Options options, const Listener& listener, const ResultSink& in_order) {
  options.settings.cases = options.settings.cases.value_or(CaseSet::listed);
  const Target target = target_for_arch(options.arch);
  std::vector<Job> jobs =
      make_jobs(options.paths, options.kernels, options.settings,
                [&](const std::string& note) { listener.on_output(note + "\n"); });
  pin_files(jobs);
  FileClaims claims = claim_inputs(options, jobs);
  claims.writes(options.json, "--json");
  claims.writes_into(options.output, "--output");
  import_tasks_of(jobs, {}, listener.on_progress);
  const std::string suffix = fmt::format(".{}.{}", base_arch(target.arch),
                                         target.platform == Platform::amd ? "hsaco" : "cubin");

  // Kernels of one name from different folders must not overwrite each other.
  std::map<std::string, int> uses;
  std::set<std::string> written;
  const auto next_path = [&](const std::string& stem) {
    while (true) {
      const int use = ++uses[stem];
      std::string path =
          fmt::format("{}{}{}", stem, use > 1 ? fmt::format("-{}", use) : "", suffix);
      if (written.insert(path).second) return path;
    }
  };
  Listener saving = listener;
  saving.on_result = [&](std::size_t, Result& result, std::span<const CodeObject> code) {
    if (options.output.empty()) return;
    const std::string stem = std::filesystem::path(options.output) / result.task /
                             std::filesystem::path(result.kernel).stem();
    try {
      for (const CodeObject& one : code) {
        const std::string path = next_path(stem);
        claims.writes(path, "--output");
        write_atomically(path, one.binary);
      }
    } catch (const std::runtime_error& error) {
      set_verdict(result, Status::machine_error, result.reason, error.what());
    }
  };
  Session session(target);
  Run run{.results = collect_results(session, jobs, saving, in_order)};
  run.versions = session.versions();
  return run;
}

}  // namespace kbench
