#include "backend.h"

#ifdef KBENCH_WITH_NVIDIA

#include <fmt/format.h>
#include <nvrtc.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>

#include "log/missing_features.h"
#include "rtc.h"
#include "text.h"

#define KBENCH_NVRTC_CALL(name) nvrtc_library()->require<decltype(name)>(#name)

namespace kbench {
namespace {

const std::optional<SharedLibrary>& nvrtc_library() {
  static const std::optional<SharedLibrary> library = SharedLibrary::open(
      {"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so"},
      {folder_of_loaded("libtorch"), folder_of_loaded("libcudart"),
       from_environment("CUDA_HOME", "/lib64"), std::string(KBENCH_CUDA_INCLUDE) + "/../lib64",
       "/usr/local/cuda/lib64"});
  return library;
}

std::pair<int, int> nvrtc_version() {
  std::pair<int, int> version;
  KBENCH_NVRTC_CALL(nvrtcVersion)(&version.first, &version.second);
  return version;
}

CompilerInfo describe_nvrtc() {
  if (!nvrtc_library()) {
    return {.advice =
                "NVRTC 12 or later was not found: install the CUDA toolkit, or set CUDA_HOME"};
  }
  const auto [major, minor] = nvrtc_version();
  return {true, fmt::format("NVRTC {}.{}", major, minor), nvrtc_library()->path()};
}

// NVRTC asks the loader for these by name alone, which finds none beside a wheel's copy, or finds
// some that a confined compile cannot read.
void load_built_ins(const CompilerInfo& compiler) {
  const auto [major, minor] = nvrtc_version();
  SharedLibrary::open({fmt::format("libnvrtc-builtins.so.{}.{}", major, minor)},
                      {std::filesystem::path(compiler.path).parent_path()});
}

void require_nvidia_arch(const std::string& arch, const CompilerInfo& compiler) {
  int count = 0;
  KBENCH_NVRTC_CALL(nvrtcGetNumSupportedArchs)(&count);
  std::vector<int> numbers(count);
  KBENCH_NVRTC_CALL(nvrtcGetSupportedArchs)(numbers.data());
  std::string known;
  for (const int number : numbers) {
    if (arch.starts_with("sm_") && leading_number(arch.substr(3)) == number) return;
    known += fmt::format(" sm_{}", number);
  }
  throw MachineError(
      fmt::format("{} cannot compile for {}; it knows{}", compiler.version, arch, known));
}

// The headers beside the library come first, since they are of its version. PyTorch's wheels have
// no CUB or libcu++ among them, which a later folder may supply.
std::vector<std::string> cuda_include_folders(const CompilerInfo& compiler) {
  std::vector<std::string> folders;
  const std::string beside = std::filesystem::path(compiler.path).parent_path();
  for (const std::string& folder :
       {from_environment("KBENCH_CUDA_INCLUDE"), beside + "/../include",
        beside + "/../../cuda_runtime/include", from_environment("CUDA_HOME", "/include"),
        std::string(KBENCH_CUDA_INCLUDE), std::string("/usr/local/cuda/include")}) {
    std::error_code ignored;
    if (folder.empty() || !std::filesystem::exists(folder + "/cuda_bf16.h", ignored)) continue;
    // From CUDA 13 on, CUB and libcu++ have a folder of their own.
    folders.insert(folders.end(), {folder, folder + "/cccl"});
  }
  if (!folders.empty()) return folders;
  throw MachineError(
      "half, bfloat16 and CUDA's libraries need the toolkit's headers: set KBENCH_CUDA_INCLUDE to "
      "the folder of cuda_bf16.h");
}

// A kernel's attributes are records of a format byte, a kind byte and two more bytes, which in
// the sized format count the bytes that follow.
int launch_bound(std::string_view attributes) {
  constexpr char kSizedFormat = 4;
  constexpr char kMaxThreads = 5;
  while (attributes.size() >= 4) {
    std::uint16_t size = 0;
    if (attributes[0] == kSizedFormat) std::memcpy(&size, &attributes[2], sizeof size);
    const std::string_view value = attributes.substr(4, size);
    if (std::array<int, 3> block{}; attributes[1] == kMaxThreads && value.size() == sizeof block) {
      std::memcpy(block.data(), value.data(), sizeof block);
      return block[0] * block[1] * block[2];
    }
    attributes.remove_prefix(4 + value.size());
  }
  return KernelResources{}.max_threads;
}

// Reads ptxas's report, such as "Used 72 registers, used 1 barriers, 308 bytes smem".
std::optional<KernelResources> nvidia_resources(const ElfFile& code, const std::string& log,
                                                const std::string& symbol) {
  const std::size_t start = log.find("Compiling entry function '" + symbol + "'");
  const ElfFile::Section* attributes = code.find_section(".nv.info." + symbol);
  if (start == std::string::npos || attributes == nullptr) return std::nullopt;
  const std::string_view report =
      std::string_view(log).substr(start, log.find("Compiling entry", start + 1) - start);
  const auto number_before = [&](std::string_view unit) {
    const std::size_t end = report.find(unit);
    if (end == std::string_view::npos) return 0;
    return leading_number(report.substr(report.rfind(' ', end - 1) + 1));
  };
  return KernelResources{.registers = number_before(" registers"),
                         .spills = number_before(" bytes spill stores") / 4,
                         .shared_bytes = number_before(" bytes smem"),
                         .local_bytes = number_before(" bytes stack frame"),
                         .max_threads = launch_bound(attributes->bytes)};
}

Translated translate_with_nvrtc(const Translation& translation) {
  const CompilerInfo compiler = describe_nvrtc();
  if (!compiler.available) throw MachineError(compiler.advice);
  require_nvidia_arch(translation.target.arch, compiler);
  load_built_ins(compiler);

  // Only sm_90a has wgmma, and it runs on every GPU that sm_90 runs on.
  const std::string& arch = translation.target.arch;
  // Without -default-device, NVRTC refuses even a constexpr function that hipRTC accepts.
  // 177 and 550 are warnings of unused names, which may be there for the pragmas.
  std::vector<std::string> flags{"-arch=" + (arch == "sm_90" ? "sm_90a" : arch), "-std=c++20",
                                 "-default-device", "--ptxas-options=-v", "-diag-suppress=177,550"};
  // NVRTC's own cache starts the driver, and leaves out ptxas's report.
  if (nvrtc_version() >= std::pair(12, 9)) flags.emplace_back("-no-cache");
  if (translation.target.is_emulated) flags.emplace_back("-lineinfo");  // For `explain --isa`.
  if (translation.has_option("fast-math")) flags.emplace_back("--use_fast_math");
  if (translation.has_option("no-fma")) flags.emplace_back("--fmad=false");
  if (translation.has_option("flush-denormals")) flags.emplace_back("--ftz=true");
  std::vector<std::string> prelude{"gpu/nvidia.h"}, folders;
  if (translation.uses_half || !translation.headers.toolkit.empty()) {
    for (const std::string& folder : cuda_include_folders(compiler)) {
      flags.push_back("-I" + folder);
      // In conda's layout, each header is a link to another folder.
      std::error_code ignored;
      folders.insert(
          folders.end(),
          {folder, std::filesystem::canonical(folder + "/cuda_bf16.h", ignored).parent_path()});
    }
    prelude.insert(prelude.begin(), "gpu/nvidia_half.h");
  }

  const RtcLibrary<nvrtcProgram, nvrtcResult> rtc(*nvrtc_library(), "nvrtc", "CUBIN",
                                                  NVRTC_ERROR_COMPILATION);
  const std::string source = with_gpu_prelude(prelude, translation);
  Translated translated = rtc.compile(source, translation.kernels, flags, folders);
  if (translated.binary.empty()) check_nvrtc_log_for_missing_feature(translated.log);
  return with_resources(std::move(translated), nvidia_resources);
}

}  // namespace

Backend nvrtc_backend() {
  return {.describe = describe_nvrtc,
          .translate = translate_with_nvrtc,
          .folds_const_floats = false,
          .objects = {.is_cubin = true}};
}

}  // namespace kbench

#undef KBENCH_NVRTC_CALL

#else

kbench::Backend kbench::nvrtc_backend() {
  static constexpr const char* kAdvice =
      "this kbench was built without CUDA's headers: install the CUDA toolkit, and build again";
  return {[] { return CompilerInfo{.advice = kAdvice}; },
          [](const Translation&) -> Translated { throw MachineError(kAdvice); }};
}

#endif
