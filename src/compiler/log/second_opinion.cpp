#include "second_opinion.h"

#include <fmt/format.h>

#include <algorithm>

#include "kbench/kernel/code_tokens.h"
#include "text.h"

namespace kbench {
namespace {

bool tells_devices_apart(const Token& token) {
  return std::ranges::any_of(
      Words{"KBENCH_CPU", "KBENCH_AMD", "KBENCH_NVIDIA", "__gfx", "__GFX", "__AMDGCN__", "__AMDGPU",
            "__clang", "__has_builtin", "__CUDA", "HIP_VERSION"},
      [&](std::string_view start) { return token.text.starts_with(start); });
}

// Whether a GPU's compiler may never read that line.
bool is_for_one_device(const ScannedText& source, const Location& where) {
  std::vector<bool> open{false};
  for (const LogicalLine& line : source.lines()) {
    if (line.tokens.empty()) continue;
    const std::string_view directive = line.directive();
    if (directive.starts_with("if")) open.push_back(open.back());
    if (directive == "endif" && open.size() > 1) open.pop_back();
    if ((directive.starts_with("if") || directive.starts_with("elif")) &&
        std::ranges::any_of(line.tokens, tells_devices_apart)) {
      open.back() = true;
    }
    if (open.back() && source.file_of(line.tokens.back()) == where.file &&
        source.where(line.tokens.front()).line <= where.line &&
        where.line <= source.where(line.tokens.back()).line) {
      return true;
    }
  }
  return false;
}

// The GPUs that the CPU device passes for, the closest first.
std::vector<const char*> archs_like(const CompileRequest& request) {
  if (request.target.wave_size == 64) return {"gfx942", "sm_80"};
  if (request.has_host_half) return {"sm_80", "gfx1100"};
  return {"gfx1100", "sm_80"};
}

}  // namespace

std::vector<Diagnostic> confirmed_by_gpu_compiler(const CompileRequest& request,
                                                  std::vector<Diagnostic> errors) {
  const Diagnostic& first = errors.at(0);
  const bool is_plain =
      std::ranges::any_of(Words{"no kernel named", "no constant named", "the file ends before"},
                          [&](std::string_view start) { return first.message.starts_with(start); });
  if (is_plain || is_for_one_device(ScannedText(request.source), first.where)) return errors;
  CompileRequest for_gpu = request;
  for (const char* arch : archs_like(request)) {
    for_gpu.target = target_for_arch(arch);
    const bool has_other_waves = for_gpu.target.wave_size != request.target.wave_size;
    if (has_other_waves && contains(first.message, "static assertion failed")) continue;
    Compilation theirs;
    try {
      theirs = compile(for_gpu);
    } catch (const MachineError&) {
      continue;  // That compiler is missing, or lacks something too.
    }
    if (theirs.code) {
      throw MissingFeature(
          first.where,
          fmt::format("{} accepts this file, but the CPU device's g++ does not ({}); judge this "
                      "kernel on a GPU, or try --arch gfx942",
                      describe_compiler(for_gpu.target.platform).version, first.message));
    }
    const bool agrees = std::ranges::any_of(theirs.diagnostics, [&](const Diagnostic& one) {
      return one.where.file == first.where.file && one.where.line == first.where.line;
    });
    return agrees ? errors : theirs.diagnostics;
  }
  return errors;
}

}  // namespace kbench
