#include "kbench/doctor/doctor.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "kbench/core/files.h"
#include "kbench/core/temporary_folder.h"
#include "kbench/device/gpu_device.h"
#include "kbench/reference/reference.h"
#include "kbench/results/json.h"
#include "kbench/session/session.h"

namespace kbench {

// The files of conformance/, which the build embeds.
std::vector<std::string_view> conformance_file_names();
std::string_view conformance_file(std::string_view name);

namespace {

// A kernel that requires what the device lacks is `skipped`.
Run run_conformance(const DeviceRequest& request) {
  const TemporaryFolder folder("kbench-doctor-");
  for (const std::string_view name : conformance_file_names()) {
    write_atomically(folder.path() / name, conformance_file(name));
  }
  const std::vector<Job> jobs = make_jobs({folder.path().string()}, {}, {.cases = CaseSet::all});
  Session session(request);
  Run run{.device = record_of(session.device()),
          .results = collect_results(session, jobs, {}, [](auto&&...) {})};
  for (Result& result : run.results) {
    if (result.status != Status::partial) continue;
    set_verdict(result, Status::skipped, result.reason, "this device does not have it");
  }
  return run;
}

// Each finding goes into both forms of the report.
class Findings {
 public:
  void look_at_libtorch() {
    const TorchInfo torch = describe_torch();
    const char* build = torch.platform == Platform::amd      ? "ROCm"
                        : torch.platform == Platform::nvidia ? "CUDA"
                                                             : "CPU";
    json_["libtorch"] = {{"version", torch.version}, {"build", build}, {"path", torch.path}};
    row("LibTorch", fmt::format("{}, {} build, {}", torch.version, build, torch.path));
  }

  void look_at_compiler(const char* key, const char* label, Platform platform) {
    const CompilerInfo info = describe_compiler(platform);
    json_["compilers"][key] = {{"available", info.available},
                               {"version", info.version},
                               {"path", info.path},
                               {"advice", info.advice}};
    row(label, info.available ? info.version + ", " + info.path : "missing: " + info.advice);
  }

  void look_at_runtime(const char* key, const char* label, Platform vendor) {
    const GpuSurvey survey = survey_gpus(vendor);
    Json devices = Json::array();
    row(label, survey.runtime.empty() ? "missing: " + survey.problem
                                      : survey.runtime + ", " + survey.runtime_path);
    if (!survey.runtime.empty() && survey.devices.empty()) row("", "no GPU: " + survey.problem);
    for (const DeviceInfo& gpu : survey.devices) {
      devices.push_back({{"index", gpu.index},
                         {"name", gpu.name},
                         {"arch", gpu.target.arch},
                         {"memory_bytes", gpu.memory_bytes}});
      row("", fmt::format("gpu:{}  {}, {}, {}", gpu.index, gpu.name, gpu.target.arch,
                          format_bytes(gpu.memory_bytes)));
    }
    json_["runtimes"][key] = {{"built", survey.built},
                              {"version", survey.runtime},
                              {"path", survey.runtime_path},
                              {"problem", survey.problem},
                              {"devices", devices}};
  }

  void report_conformance(const Run& run, const std::string& failure) {
    json_["conformance"] = encode(run);
    if (!failure.empty()) {
      json_["error"] = failure;
      return row("Device", "none: " + failure);
    }
    const DeviceRecord& device = run.device;
    row("Device", fmt::format("{} ({}, {} lanes){}{}", device.name, device.arch, device.wave_size,
                              device.why.empty() ? "" : ": ", device.why));
    const char* label = "Conformance";
    for (const Result& result : run.results) {
      row(std::exchange(label, ""),
          fmt::format("{}: {}{}{}", result.task, to_string(result.status),
                      result.message.empty() ? "" : ": ", result.message));
    }
  }

  [[nodiscard]] Checkup finish(bool healthy) const { return {text_, to_text(json_, 2), healthy}; }

 private:
  void row(std::string_view label, std::string_view finding) {
    text_ += fmt::format("{:17}{}\n", label, finding);
  }

  Json json_{{"schema", 1}, {"kbench", kbench_version()}};
  std::string text_ = "kbench           " + kbench_version() + "\n";
};

}  // namespace

Checkup examine_machine(const DeviceRequest& request) {
  // This comes first: once a driver has been asked for its devices, no worker can be forked.
  Run run;
  std::string failure;
  try {
    run = run_conformance(request);
  } catch (const MachineError& error) {
    failure = error.what();
  }

  Findings findings;
  findings.look_at_libtorch();
  findings.look_at_compiler("hiprtc", "AMD compiler", Platform::amd);
  findings.look_at_runtime("hip", "AMD runtime", Platform::amd);
  findings.look_at_compiler("nvrtc", "NVIDIA compiler", Platform::nvidia);
  findings.look_at_runtime("cuda", "NVIDIA driver", Platform::nvidia);
  findings.look_at_compiler("host", "CPU compiler", Platform::cpu);
  findings.report_conformance(run, failure);
  std::erase_if(run.results, [](const Result& result) { return result.status == Status::skipped; });
  return findings.finish(failure.empty() && worst_outcome(run.results) == Outcome::success);
}

}  // namespace kbench
