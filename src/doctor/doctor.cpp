#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "commands.h"
#include "conformance.h"
#include "console.h"
#include "kbench/device/gpu_device.h"
#include "kbench/reference/reference.h"
#include "kbench/report/json.h"
#include "options.h"

namespace kbench {
namespace {

struct DoctorOptions {
  DeviceRequest device;
  std::string json;
};

// Each finding goes into both forms of the report.
class Checkup {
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

  void write(Console& console) const {
    console.print(printable_lines(text_));
    if (console.wants_json()) console.write_json(to_text(json_, 2));
  }

 private:
  void row(std::string_view label, std::string_view finding) {
    text_ += fmt::format("{:17}{}\n", label, finding);
  }

  Json json_{{"schema", 1}, {"kbench", KBENCH_VERSION}};
  std::string text_ = "kbench           " KBENCH_VERSION "\n";
};

ExitCode doctor_command(const DoctorOptions& options) {
  Console console(options.json);
  // This comes first: once a driver has been asked for its devices, no worker can be forked.
  Run run;
  std::string failure;
  try {
    run = run_conformance(options.device);
  } catch (const MachineError& error) {
    failure = error.what();
  }

  Checkup checkup;
  checkup.look_at_libtorch();
  checkup.look_at_compiler("hiprtc", "AMD compiler", Platform::amd);
  checkup.look_at_runtime("hip", "AMD runtime", Platform::amd);
  checkup.look_at_compiler("nvrtc", "NVIDIA compiler", Platform::nvidia);
  checkup.look_at_runtime("cuda", "NVIDIA driver", Platform::nvidia);
  checkup.look_at_compiler("host", "CPU compiler", Platform::cpu);
  checkup.report_conformance(run, failure);
  checkup.write(console);
  std::erase_if(run.results, [](const Result& result) { return result.status == Status::skipped; });
  const bool healthy = failure.empty() && exit_code_of(run.results, false) == ExitCode::success;
  return healthy ? ExitCode::success : ExitCode::not_judged;
}

}  // namespace

Action define_doctor(CLI::App& command) {
  const auto options = std::make_shared<DoctorOptions>();
  add_device_options(command, options->device);
  add_json_option(command, options->json);
  return [options] { return doctor_command(*options); };
}

}  // namespace kbench
