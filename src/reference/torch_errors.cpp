// TorchScript flattens every exception into text, so the text is all there is to go by.
#include "torch_errors.h"

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <vector>

namespace kbench {
namespace {

using Lines = std::vector<std::string>;

bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases) {
  return std::any_of(phrases.begin(), phrases.end(), [&](std::string_view phrase) {
    return text.find(phrase) != std::string_view::npos;
  });
}

Lines report_lines(const std::exception& error) {
  Lines lines;
  std::istringstream text(error.what());
  for (std::string line; std::getline(text, line) && !line.starts_with("Exception raised from");) {
    if (line.find_first_not_of(' ') != std::string::npos) lines.push_back(line);
  }
  if (lines.empty()) lines.emplace_back("LibTorch failed and gave no reason");
  return lines;
}

Location reported_place(const Lines& lines, Location fallback) {
  const std::string marker = "  File \"" + std::string(kScriptFileName) + "\", line ";
  for (const std::string& line : lines) {
    if (line.starts_with(marker)) return {fallback.file, std::atoi(line.c_str() + marker.size())};
  }
  return fallback;
}

std::string without_padding(std::string line) {
  line.erase(0, line.find_first_not_of(' '));
  if (line.ends_with(" here:")) line.resize(line.size() - 6);
  line.erase(line.find_last_not_of(" :.") + 1);
  return line;
}

bool is_signature(const std::string& line) { return mentions(line, {") -> "}); }

std::string operator_name(const std::string& signature) {
  return without_padding(signature.substr(0, signature.find_first_of(".(")));
}

std::string compile_cause(const Lines& lines) {
  const auto signature = std::find_if(lines.begin(), lines.end(), is_signature);
  if (signature == lines.end() || signature + 1 == lines.end()) return without_padding(lines[0]);
  return "the arguments do not fit " + operator_name(*signature) + ": " +
         without_padding(*(signature + 1));
}

// It follows the quoted source, all of which is indented.
std::string run_cause(const Lines& lines) {
  auto cause = std::find_if(lines.begin(), lines.end(),
                            [](const std::string& line) { return line.ends_with("<--- HERE"); });
  cause = std::find_if(cause, lines.end(), [](const std::string& line) {
    return line[0] != ' ' && mentions(line, {": "}) && !line.ends_with("<--- HERE");
  });
  if (cause == lines.end()) return lines.front();
  constexpr std::string_view kPrefix = "RuntimeError: ";
  return cause->starts_with(kPrefix) ? cause->substr(kPrefix.size()) : *cause;
}

}  // namespace

InputError compile_failure(const std::exception& error, Location where) {
  if (const auto* ours = dynamic_cast<const InputError*>(&error)) return *ours;
  const Lines lines = report_lines(error);
  return {reported_place(lines, std::move(where)), compile_cause(lines)};
}

std::string first_line_of(const std::exception& error) { return report_lines(error).front(); }

void throw_run_failure(const std::exception& error, Location where, std::string_view whose) {
  if (const auto* ours = dynamic_cast<const InputError*>(&error)) throw InputError(*ours);
  const Lines lines = report_lines(error);
  where = reported_place(lines, where);
  std::string cause = run_cause(lines);
  if (mentions(cause, {"out of memory", "can't allocate memory", "not enough memory", "bad_alloc",
                       "ALLOC_FAILED", "ALLOCATION_FAILED", "StatusAllocFailed"})) {
    // What follows is advice on LibTorch's allocator.
    cause = cause.substr(0, cause.find(" Including non-PyTorch"));
    throw OutOfMemory(
        InputError(where, std::string(whose) + " ran out of memory: " + cause).what());
  }
  if (mentions(cause, {"CUDA error", "CUDA driver", "HIP error", "BLAS_STATUS_", "cuDNN error",
                       "miopenStatus", "cuFFT error", "cusolver error", "nvrtc"})) {
    throw MachineError(
        InputError(where, "the device failed in " + std::string(whose) + ": " + cause).what());
  }
  throw InputError(where, cause);
}

}  // namespace kbench
