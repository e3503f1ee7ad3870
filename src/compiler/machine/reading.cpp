#include "reading.h"

#include <fmt/format.h>

#include "kbench/kernel/code_tokens.h"

namespace kbench {
namespace {

// The built-in header defines these in ways of its own, so there they go by other names.
constexpr std::string_view kTakenByBuiltIn[] = {"std", "int32_t", "uint32_t", "int64_t",
                                                "uint64_t"};

}  // namespace

std::string machine_prelude(const Translation& translation) {
  const Headers& headers = translation.headers;
  std::string text = "#define KBENCH_MACHINE_HEADERS 1\n";
  if (headers.machine->has_hip()) {
    text += fmt::format("#define KBENCH_HIP_HEADERS 1\n#define KBENCH_USES_HALF {:d}\n",
                        translation.uses_half);
    text += compiler_device_code("machine/hip.h");
  } else {
    for (const std::string_view name : kTakenByBuiltIn) text += fmt::format("#undef {}\n", name);
    // A library would take it to mean that there is no C++ library, and define a part of one.
    text += "#undef __HIPCC_RTC__\n";
  }
  text += compiler_device_code("machine/standard.h");
  for (const std::string& header : headers.implied) text += fmt::format("#include <{}>\n", header);
  return text;
}

std::vector<std::string> machine_flags(const MachineHeaders& machine) {
  // With every step of an instantiation in the log, one of them is on the user's own line.
  std::vector<std::string> flags{"-nostdinc", "-ftemplate-backtrace-limit=0"};
  for (const std::string& folder : machine.search_path()) flags.push_back("-isystem" + folder);
  if (machine.has_hip()) {
    flags.insert(flags.end(), {"--hiprtc-no-builtin-header", "-U__HIPCC_RTC__"});
  } else {
    for (const std::string_view name : kTakenByBuiltIn) {
      flags.push_back(fmt::format("-D{0}=kbench_built_in_{0}", name));
    }
  }
  return flags;
}

std::vector<std::string> built_in_headers(const MachineHeaders& machine) {
  std::vector<std::string> headers;
  if (machine.has_hip()) return headers;
  for (const std::string_view name :
       Words{"hip_runtime", "hip_runtime_api", "hip_common", "hip_version", "hip_fp16", "hip_bf16",
             "hip_bfloat16", "hip_complex", "hip_vector_types", "hip_math_constants",
             "hip_cooperative_groups", "device_functions", "math_functions"}) {
    headers.push_back(fmt::format("hip/{}.h", name));
  }
  return headers;
}

}  // namespace kbench
