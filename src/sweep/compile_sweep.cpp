#include <fmt/format.h>

#include "kbench/core/files.h"
#include "kbench/importer/importer.h"
#include "kbench/sweep/sweep.h"

namespace kbench {

Run compile_sweep(Options options, const Listener& listener, const ResultSink& in_order) {
  options.settings.cases = options.settings.cases.value_or(CaseSet::listed);
  const Target target = target_for_arch(options.arch);
  std::vector<Job> jobs =
      make_jobs(options.paths, options.kernels, options.settings,
                [&](const std::string& note) { listener.on_output(note + "\n"); });
  import_tasks_of(jobs, {}, listener.on_progress);
  const std::string suffix = fmt::format(".{}.{}", base_arch(target.arch),
                                         target.platform == Platform::amd ? "hsaco" : "cubin");

  // Kernels of one name from different folders must not overwrite each other.
  std::map<std::string, int> uses;
  Listener saving = listener;
  saving.on_result = [&](std::size_t, Result& result, std::span<const CodeObject> code) {
    if (options.output.empty()) return;
    const std::string stem = std::filesystem::path(options.output) / result.task /
                             std::filesystem::path(result.kernel).stem();
    try {
      for (const CodeObject& one : code) {
        const int use = ++uses[stem];
        write_atomically(
            fmt::format("{}{}{}", stem, use > 1 ? fmt::format("-{}", use) : "", suffix),
            one.binary);
      }
    } catch (const MachineError& error) {
      set_verdict(result, Status::machine_error, result.reason, error.what());
    }
  };
  Session session(target);
  Run run{.results = collect_results(session, jobs, saving, in_order)};
  run.versions = session.versions();
  return run;
}

}  // namespace kbench
