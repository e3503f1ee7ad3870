#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "kbench/core/files.h"
#include "kbench/importer/importer.h"
#include "kbench/session/job_files.h"
#include "kbench/sweep/sweep.h"

namespace kbench {
namespace {

std::vector<Target> distinct_targets(const std::vector<std::string>& archs) {
  std::vector<Target> targets;
  for (const std::string& arch : archs) {
    if (std::ranges::count(targets, arch, &Target::arch) == 0) {
      targets.push_back(target_for_arch(arch));
    }
  }
  return targets;
}

// Kernels of one name from different folders must not overwrite each other.
class ObjectPaths {
 public:
  std::string next(const std::string& stem, const Target& target) {
    const std::string suffix = fmt::format(".{}.{}", base_arch(target.arch),
                                           target.platform == Platform::amd ? "hsaco" : "cubin");
    while (true) {
      const int use = ++uses_[stem + suffix];
      std::string path =
          fmt::format("{}{}{}", stem, use > 1 ? fmt::format("-{}", use) : "", suffix);
      if (written_.insert(path).second) return path;
    }
  }

 private:
  std::map<std::string, int> uses_;
  std::set<std::string> written_;
};

}  // namespace

std::vector<Run> compile_sweep(Options options, const Listener& listener,
                               const std::function<void(const std::string& arch)>& begin,
                               const ResultSink& in_order) {
  options.settings.cases = options.settings.cases.value_or(CaseSet::listed);
  const std::vector<Target> targets = distinct_targets(options.archs);
  std::vector<Job> jobs =
      make_jobs(options.paths, options.kernels, options.settings,
                [&](const std::string& note) { listener.on_output(note + "\n"); });
  pin_files(jobs);
  FileClaims claims = claim_inputs(options, jobs);
  claims.writes(options.json, "--json");
  claims.writes_into(options.output, "--output");
  import_tasks_of(jobs, {}, listener.on_progress);

  ObjectPaths paths;
  std::vector<Run> runs;
  for (const Target& target : targets) {
    Listener saving = listener;
    saving.on_result = [&](std::size_t, Result& result, std::span<const CodeObject> code) {
      if (options.output.empty()) return;
      const std::string stem = std::filesystem::path(options.output) / result.task /
                               std::filesystem::path(result.kernel).stem();
      try {
        for (const CodeObject& one : code) {
          const std::string path = paths.next(stem, target);
          claims.writes(path, "--output");
          write_atomically(path, one.binary);
        }
      } catch (const std::runtime_error& error) {
        set_verdict(result, Status::machine_error, result.reason, error.what());
      }
    };
    if (targets.size() > 1) begin(target.arch);
    Session session(target);
    Run& run = runs.emplace_back(Run{.results = collect_results(session, jobs, saving, in_order)});
    run.device.arch = target.arch;
    run.versions = session.versions();
  }
  return runs;
}

}  // namespace kbench
