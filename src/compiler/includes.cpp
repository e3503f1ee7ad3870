#include "includes.h"

#include <fmt/format.h>

#include "libraries.h"
#include "text.h"

namespace kbench {
namespace {

// clang-format off
constexpr std::string_view kRuntimeHeaders =
    " hip/hip_runtime.h hip/hip_fp16.h hip/hip_bf16.h hip/hip_bfloat16.h hip/hip_runtime_api.h"
    " hip/hip_math_constants.h hip/hip_vector_types.h hip/hip_common.h hip/hip_version.h"
    " hip/hip_ext.h hip/device_functions.h hip/math_functions.h hip_runtime.h hip_fp16.h hip_bf16.h"
    " hip_bfloat16.h cuda.h cuda_runtime.h cuda_runtime_api.h cuda_fp16.h cuda_bf16.h"
    " device_launch_parameters.h vector_types.h vector_functions.h ";
// Each also as <cNAME>.
constexpr std::string_view kCHeaders =
    " assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal"
    " stdalign stdarg stdbool stddef stdint stdio stdlib string tgmath time uchar wchar wctype ";
constexpr std::string_view kCppHeaders =
    " algorithm any array atomic barrier bit bitset charconv chrono codecvt compare complex concepts"
    " condition_variable coroutine deque exception execution filesystem format forward_list fstream"
    " functional future initializer_list iomanip ios iosfwd iostream istream iterator latch limits"
    " list locale map memory memory_resource mutex new numbers numeric optional ostream queue random"
    " ranges ratio regex scoped_allocator semaphore set shared_mutex source_location span sstream"
    " stack stdexcept stop_token streambuf string string_view syncstream system_error thread tuple"
    " type_traits typeindex typeinfo unordered_map unordered_set utility valarray variant vector"
    " version bits/stdc++.h ";
// clang-format on

bool is_provided(std::string_view header) {
  return (is_listed(header, kRuntimeHeaders) && !contains(header, " ")) ||
         is_standard_header(header) || is_library_header(header);
}

std::string refusal(std::string header) {
  std::erase_if(header, [](char c) { return c == '"' || c == '\\'; });
  for (const char* folder : {"torch/", "ATen/", "c10/", "pybind11/"}) {
    if (!header.starts_with(folder)) continue;
    return fmt::format(
        "<{}> is for host code, and a kernel file is device code only: remove the host code, and "
        "declare each launch with #pragma kbench launch",
        header);
  }
  return fmt::format(
      "the header <{}> is not available to a kernel: it is in no --include folder, and is none of "
      "HIP's, CUDA's or the C++ library's",
      header);
}

}  // namespace

bool is_standard_header(std::string_view header) {
  return !contains(header, " ") &&
         (is_listed(header, kCppHeaders) ||
          (header.starts_with('c') && is_listed(header.substr(1), kCHeaders)) ||
          (header.ends_with(".h") && is_listed(header.substr(0, header.size() - 2), kCHeaders)));
}

std::string included_header(const LogicalLine& line, const ScannedText& source) {
  if (!line.word(2).starts_with('<') && !line.word(2).starts_with('"'))
    return std::string(line.word(2));
  const std::string_view rest = source.text().substr(line.tokens[2].begin + 1);
  return std::string(rest.substr(0, rest.find_first_of(">\"\n")));
}

std::string without_includes(const ScannedText& source, bool has_host_half) {
  std::string text;
  for (const LogicalLine& line : source.lines()) {
    if (line.reads_a_file()) {
      const std::string header = included_header(line, source);
      if (!has_host_half && !is_provided(header)) text += "#error \"" + refusal(header) + "\"";
      text.append(line.last - line.first + 1, '\n');
    } else {
      text.append(line.text).append(line.text.ends_with('\n') ? "" : "\n");
    }
  }
  return text;
}

}  // namespace kbench
