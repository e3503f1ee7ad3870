#include "includes.h"

#include <fmt/format.h>

#include "backend.h"
#include "kbench/kernel/code_tokens.h"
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
    " version bits/stdc++.h expected flat_map flat_set generator mdspan print spanstream stacktrace"
    " stdatomic.h stdfloat ";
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

// A library is not written for kbench's macros, nor for a `tune` value that is called N.
std::vector<std::string> macros_hidden_from_libraries(const Defines& defines) {
  std::vector<std::string> names;
  for (const char* file : {"gpu/amd.h", "libraries/groups.h"}) {
    const ScannedText text(compiler_device_code(file));
    for (const LogicalLine& line : text.lines()) {
      const std::string_view name = line.word(2);
      if (line.directive() == "define" && !name.starts_with("KBENCH_") &&
          !name.starts_with("__AMDGCN_")) {
        names.emplace_back(name);
      }
    }
  }
  for (const auto& define : defines) {
    const auto starts_it = [&](std::string_view start) { return define.first.starts_with(start); };
    const bool is_a_setting = std::ranges::any_of(
        Words{"CK_", "ROCWMMA_", "ROCPRIM_", "HIPCUB_", "HIP_", "NDEBUG", "_"}, starts_it);
    if (!is_a_setting) names.push_back(define.first);
  }
  return names;
}

std::string real_include(const std::string& header, const Location& where,
                         const std::vector<std::string>& hidden) {
  std::string before, after;
  for (const std::string& name : hidden) {
    before += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", name);
    after += fmt::format("#pragma pop_macro(\"{}\")\n", name);
  }
  return fmt::format("{}{}#include <{}>\n{}{}", before, line_mark(where), header, after,
                     line_mark(where));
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

std::string with_chosen_includes(const ScannedText& source, const CompileRequest& request,
                                 const Headers& headers) {
  std::vector<std::string> hidden;
  if (headers.machine) hidden = macros_hidden_from_libraries(request.defines);
  std::string text;
  for (const LogicalLine& line : source.lines()) {
    if (line.reads_a_file()) {
      const std::string header = included_header(line, source);
      if (const auto real = headers.real.find(header); real != headers.real.end()) {
        text += real_include(real->second, source.where(line.tokens[0]), hidden);
      } else if (headers.uninstalled.contains(header)) {
        text += fmt::format("#error \"'{}' file not found\"", header);  // In clang's words.
      } else if (!request.has_host_half && !is_provided(header)) {
        text += "#error \"" + refusal(header) + "\"";
      }
      text.append(line.last - line.first + 1, '\n');
    } else {
      text.append(line.text).append(line.text.ends_with('\n') ? "" : "\n");
    }
  }
  return text;
}

}  // namespace kbench
