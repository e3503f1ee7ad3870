#include "gpu_kernels.h"

#include <algorithm>
#include <sstream>

namespace kbench {

// A file of check/kernels or of timing/kernels, which the build embeds.
std::string_view check_device_code(std::string_view name);
std::string_view timing_device_code(std::string_view name);

namespace {

const std::vector<std::string>& common_kernels() {
  static const std::vector<std::string> names{"draw<float, true>",
                                              "fill_junk",
                                              "inspect",
                                              "measure<float>",
                                              "compare<float, float>",
                                              "merge_blocks<Integrity>",
                                              "merge_blocks<Magnitude>",
                                              "merge_blocks<Comparison>",
                                              "flush_by_writing",
                                              "flush_by_reading",
                                              "hold",
                                              "watch_clock"};
  return names;
}

}  // namespace

std::string judge_source() {
  std::string source;
  for (const std::string name : {"records.h", "reduce.h", "elements.h", "guards.h", "draw.h",
                                 "compare.h", "weigh.h", "locate.h", "timing.h"}) {
    source += "#line 1 \"kbench/" + name + "\"\n";
    const auto embedded = name == "timing.h" ? timing_device_code : check_device_code;
    std::istringstream lines{std::string(embedded(name))};
    for (std::string line; std::getline(lines, line); source += '\n') {
      if (!line.starts_with("#include") && line != "#pragma once") source += line;
    }
  }
  return source + "using namespace kbench::kernels;\n";
}

CodeObject compile_judge_kernels(const std::vector<std::string>& names, const Target& target) {
  CompileRequest request{.source = judge_source(), .target = target};
  for (const std::string& name : names) request.kernels.push_back({name, {"kbench", 1}});
  Compilation compilation = compile(request);
  if (compilation.code) return std::move(*compilation.code);

  std::string message = "kbench's own kernels do not compile for " + target.arch;
  for (const Diagnostic& diagnostic : compilation.diagnostics) {
    message += "\n" + to_string(diagnostic.where) + ": " + diagnostic.message;
  }
  throw MachineError(message);
}

JudgeCode JudgeCode::compile_for(const DeviceInfo& device) {
  return device.traits.judges_on_host() ? JudgeCode{} : compile_as_device_code(device.target);
}

JudgeCode JudgeCode::compile_as_device_code(const Target& target) {
  return {compile_judge_kernels(common_kernels(), target)};
}

GpuKernels::GpuKernels(Device& device, const CodeObject& code) : device_(device) {
  add(code, common_kernels());
}

std::uint32_t GpuKernels::blocks_for(std::int64_t bytes) const {
  constexpr std::int64_t kLeastBytesPerBlock = std::int64_t{4} * 16 * kThreads;
  const std::int64_t units = device_.info().target.compute_units;
  // Each block's record costs time, so beyond what fills the card they take eight times as much.
  const std::int64_t filling = std::clamp<std::int64_t>(bytes / kLeastBytesPerBlock, 1, 6 * units);
  // Several times what fits on a compute unit at once, so that the last blocks leave few units
  // idle.
  const std::int64_t most = 24 * units;
  return static_cast<std::uint32_t>(std::clamp(bytes / (8 * kLeastBytesPerBlock), filling, most));
}

GpuKernels::Entry GpuKernels::find(const std::string& name) {
  if (!entries_.contains(name)) add(compile_judge_kernels({name}, device_.info().target), {name});
  return entries_.at(name);
}

void GpuKernels::add(const CodeObject& code, const std::vector<std::string>& names) {
  modules_.push_back(device_.load(code));
  for (std::size_t i = 0; i < names.size(); ++i) entries_[names[i]] = {modules_.back().get(), i};
}

}  // namespace kbench
