#pragma once

#include "kbench/session/options.h"
#include "kbench/session/session.h"

// Many candidates: what `run` and `compile` do.
namespace kbench {

struct SweepListener {
  Listener session;                           // For progress and kernels' output.
  std::function<void(const Run&)> on_device;  // Once that is known.
  std::function<void(const Result&, const Run&)> on_result;
  std::function<void(const std::string&)> on_news;
  std::function<void(const std::string&)> on_problem;
  std::function<void(const Run&)> on_summary;
  // Also when nothing could be judged, so that scripts never read an earlier run's record.
  std::function<void(const Run&)> on_record;
};

// Judges here, through ssh or on Slurm: once, or with --watch until an interrupt. The options must
// have their run config applied. Throws InputError and MachineError.
Outcome run_sweep(Options options, const SweepListener& listener);

// A run with its seed and kbench's version, and no result yet.
Run blank_run(const Options& options);

// Whether --json is safe to write when the run has ended before it found its inputs.
bool may_write_blank_run(const Options& options);

// For each --arch in turn: compiles, plans the listed cases, and saves the code objects in
// --output. `begin` is told the arch before its results, if there are several.
std::vector<Run> compile_sweep(Options options, const Listener& listener,
                               const std::function<void(const std::string& arch)>& begin,
                               const ResultSink& in_order);

}  // namespace kbench
