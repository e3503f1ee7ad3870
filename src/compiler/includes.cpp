#include "includes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "libraries.h"

namespace kbench {
namespace {

// clang-format off
constexpr std::array kAdvertisedHeaders{
    "hip/hip_runtime.h", "hip/hip_fp16.h", "hip/hip_bf16.h", "hip/hip_bfloat16.h", "cstdint",
    "cstddef", "cmath", "cfloat", "climits", "cstdio", "cassert", "limits", "type_traits",
    "algorithm", "utility"};
constexpr std::array kOtherHeaders{
    "hip/hip_runtime_api.h", "hip/hip_math_constants.h", "hip/hip_vector_types.h", "hip_runtime.h",
    "hip_fp16.h", "hip_bf16.h", "hip_bfloat16.h", "cuda_runtime.h", "cuda_fp16.h", "stdint.h",
    "stddef.h", "math.h", "float.h", "limits.h", "stdio.h", "assert.h", "cstdlib", "stdlib.h",
    "cstring", "string.h", "initializer_list", "bit", "cuda.h", "cuda_bf16.h",
    "device_launch_parameters.h"};
// clang-format on

bool is_provided(std::string_view header) {
  return std::ranges::count(kAdvertisedHeaders, header) > 0 ||
         std::ranges::count(kOtherHeaders, header) > 0 || is_library_header(header);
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
  return fmt::format("the header <{}> is not available to a kernel; these are: {}", header,
                     fmt::join(kAdvertisedHeaders, ", "));
}

}  // namespace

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
