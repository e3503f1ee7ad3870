// Most of LibTorch's failures have one type, so their text is all there is to go by.
#include "torch_errors.h"

#include <c10/util/Exception.h>

#include <algorithm>
#include <sstream>

namespace kbench {
namespace {

bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases) {
  return std::any_of(phrases.begin(), phrases.end(), [&](std::string_view phrase) {
    return text.find(phrase) != std::string_view::npos;
  });
}

}  // namespace

std::string first_line_of(const std::exception& error) {
  const auto* theirs = dynamic_cast<const c10::Error*>(&error);
  std::istringstream text(theirs != nullptr ? theirs->what_without_backtrace() : error.what());
  for (std::string line; std::getline(text, line);) {
    if (line.find_first_not_of(' ') != std::string::npos) return line;
  }
  return "LibTorch failed and gave no reason";
}

void throw_run_failure(const std::exception& error, const Location& where, std::string_view whose) {
  if (const auto* ours = dynamic_cast<const InputError*>(&error)) throw InputError(*ours);
  std::string cause = first_line_of(error);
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
