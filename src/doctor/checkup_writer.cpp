#include "checkup_writer.h"

#include <fmt/format.h>

#include "child.h"
#include "kbench/process/wire.h"
#include "kbench/reference/reference.h"
#include "system.h"

namespace kbench {
namespace {

GpuSurvey survey_in_child(Platform vendor) {
  try {
    return unpack<GpuSurvey>(
        ask_child([vendor](WorkerLink&) { return pack(survey_gpus(vendor)); }));
  } catch (const MachineError& error) {
    return {.built = true, .problem = std::string("the search for GPUs failed: ") + error.what()};
  }
}

std::string_view name_of(Finding::State state) {
  constexpr std::array kNames{"skipped", "passed", "warning", "failed"};
  return kNames.at(static_cast<std::size_t>(state));
}

}  // namespace

CheckupWriter::CheckupWriter() : json_{{"schema", 1}, {"kbench", kbench_version()}} {
  row("kbench", kbench_version());
}

void CheckupWriter::look_at_machine() {
  // Before any compiler is loaded, which could bring another copy of a runtime with it.
  const GpuSurvey amd = survey_in_child(Platform::amd);
  const GpuSurvey nvidia = survey_in_child(Platform::nvidia);
  look_at_system();
  look_at_libtorch();
  look_at_compiler("hiprtc", "AMD compiler", Platform::amd);
  look_at_runtime("hip", "AMD runtime", amd);
  look_at_compiler("nvrtc", "NVIDIA compiler", Platform::nvidia);
  look_at_runtime("cuda", "NVIDIA driver", nvidia);
  look_at_compiler("host", "CPU compiler", Platform::cpu);
}

void CheckupWriter::look_at_system() {
  const Json system = describe_system();
  json_["system"] = system;
  json_["environment"] = describe_environment();
  row("System", fmt::format("{}, Linux {}", system.at("os").get<std::string>(),
                            system.at("kernel").get<std::string>()));
}

void CheckupWriter::look_at_libtorch() {
  const TorchInfo torch = describe_torch();
  const char* build = torch.platform == Platform::amd      ? "ROCm"
                      : torch.platform == Platform::nvidia ? "CUDA"
                                                           : "CPU";
  json_["libtorch"] = {{"version", torch.version}, {"build", build}, {"path", torch.path}};
  row("LibTorch", fmt::format("{}, {} build, {}", torch.version, build, torch.path));
}

void CheckupWriter::look_at_compiler(const char* key, const char* label, Platform platform) {
  const CompilerInfo info = describe_compiler(platform);
  json_["compilers"][key] = {{"available", info.available},
                             {"version", info.version},
                             {"path", info.path},
                             {"advice", info.advice}};
  row(label, info.available ? info.version + ", " + info.path : "missing: " + info.advice);
}

void CheckupWriter::look_at_runtime(const char* key, const char* label, const GpuSurvey& survey) {
  Json devices = Json::array();
  row(label, survey.runtime.empty() ? "missing: " + survey.problem
                                    : survey.runtime + ", " + survey.runtime_path);
  if (!survey.runtime.empty() && survey.devices.empty()) row("", "no GPU: " + survey.problem);
  for (const DeviceInfo& gpu : survey.devices) {
    devices.push_back({{"index", gpu.index},
                       {"name", gpu.name},
                       {"arch", gpu.target.arch},
                       {"memory_bytes", gpu.memory_bytes},
                       {"cache_bytes", gpu.cache_bytes},
                       {"compute_units", gpu.target.compute_units},
                       {"wave_size", gpu.target.wave_size},
                       {"bus_id", gpu.bus_id}});
    row("", fmt::format("gpu:{}  {}, {}, {}", gpu.index, gpu.name, gpu.target.arch,
                        format_bytes(gpu.memory_bytes)));
  }
  json_["runtimes"][key] = {{"built", survey.built},
                            {"version", survey.runtime},
                            {"path", survey.runtime_path},
                            {"problem", survey.problem},
                            {"devices", devices}};
}

void CheckupWriter::add_conformance(const Run& run, const std::string& failure) {
  json_["conformance"] = encode(run);
  if (!failure.empty()) {
    healthy_ = false;
    json_["error"] = failure;
    return row("Device", "none: " + failure);
  }
  const DeviceRecord& device = run.device;
  row("Device", fmt::format("{} ({}, {} lanes){}{}", device.name,
                            is_emulated(device) ? architecture_name(device) : device.arch,
                            device.wave_size, device.why.empty() ? "" : ": ", device.why));
  const char* label = "Conformance";
  for (const Result& result : run.results) {
    healthy_ = healthy_ && (result.status == Status::skipped || passed(result));
    row(std::exchange(label, ""), fmt::format("{}: {}{}{}", result.task, to_string(result.status),
                                              result.message.empty() ? "" : ": ", result.message));
  }
}

void CheckupWriter::add_check(const Check& check, const Finding& finding) {
  std::string_view meaning;
  if (finding.state == Finding::State::warning) meaning = check.if_warned;
  if (finding.state == Finding::State::failed) {
    meaning = check.if_failed;
    healthy_ = false;
  }
  row(checks_.empty() ? "Checks" : "",
      fmt::format("{}: {}: {}", check.name, name_of(finding.state), finding.message));
  if (!meaning.empty()) row("", fmt::format("  {}", meaning));

  Json figures = Json::object();
  for (const auto& [name, value] : finding.figures) figures[name] = value;
  checks_.push_back({{"name", check.name},
                     {"status", name_of(finding.state)},
                     {"message", finding.message},
                     {"meaning", meaning},
                     {"figures", figures},
                     {"libraries", finding.libraries}});
}

Checkup CheckupWriter::finish() const {
  Json whole = json_;
  whole["checks"] = checks_;
  whole["healthy"] = healthy_;
  return {text_, to_text(whole, 2), healthy_};
}

void CheckupWriter::row(std::string_view label, std::string_view finding) {
  text_ += fmt::format("{:17}{}\n", label, finding);
}

}  // namespace kbench
