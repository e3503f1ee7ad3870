#include <kbench/cuda/unsupported.h>

#include <algorithm>
#include <string>
#include <utility>

#include "calls.h"
#include "connection.h"

namespace kbench::stand_in {
namespace {

cudaError_t last_api_error = cudaSuccess;

struct ErrorWords {
  cudaError_t error;
  const char* name;
  const char* text;
};

#define KBENCH_WORDS(error, text) \
  { error, #error, text }
constexpr ErrorWords kErrorWords[] = {
    KBENCH_WORDS(cudaSuccess, "no error"),
    KBENCH_WORDS(cudaErrorInvalidValue, "invalid argument"),
    KBENCH_WORDS(cudaErrorMemoryAllocation, "out of memory"),
    KBENCH_WORDS(cudaErrorInitializationError, "initialization error"),
    KBENCH_WORDS(cudaErrorInvalidConfiguration, "invalid configuration argument"),
    KBENCH_WORDS(cudaErrorInvalidPitchValue, "invalid pitch argument"),
    KBENCH_WORDS(cudaErrorInvalidSymbol, "invalid device symbol"),
    KBENCH_WORDS(cudaErrorInvalidDevicePointer, "invalid device pointer"),
    KBENCH_WORDS(cudaErrorInvalidMemcpyDirection, "invalid copy direction"),
    KBENCH_WORDS(cudaErrorInvalidDeviceFunction, "invalid device function"),
    KBENCH_WORDS(cudaErrorNoDevice, "no device"),
    KBENCH_WORDS(cudaErrorInvalidDevice, "invalid device ordinal"),
    KBENCH_WORDS(cudaErrorNotReady, "device not ready"),
    KBENCH_WORDS(cudaErrorIllegalAddress, "illegal memory access"),
    KBENCH_WORDS(cudaErrorLaunchOutOfResources, "too many resources requested for launch"),
    KBENCH_WORDS(cudaErrorLaunchFailure, "launch failure"),
    KBENCH_WORDS(cudaErrorNotSupported, "operation not supported"),
    KBENCH_WORDS(cudaErrorUnknown, "unknown error")};
#undef KBENCH_WORDS

// The last row stands for any other error.
const ErrorWords& words_for(cudaError_t error) {
  return *std::find_if(std::begin(kErrorWords), std::end(kErrorWords) - 1,
                       [&](const ErrorWords& words) { return words.error == error; });
}

}  // namespace

cudaError_t fail_with(cudaError_t error) { return last_api_error = error; }

void refuse_call(const char* name, const char* kind) {
  report_unsupported(std::string(name) + "(), " + kind);
}

}  // namespace kbench::stand_in

inline namespace kbench_stand_in {

cudaError_t cudaGetLastError() {
  return std::exchange(kbench::stand_in::last_api_error, cudaSuccess);
}

cudaError_t cudaPeekAtLastError() { return kbench::stand_in::last_api_error; }

const char* cudaGetErrorName(cudaError_t error) { return kbench::stand_in::words_for(error).name; }

const char* cudaGetErrorString(cudaError_t error) {
  return kbench::stand_in::words_for(error).text;
}

}  // namespace kbench_stand_in
