#include "includes.h"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <filesystem>

#include "kbench/core/shared_library.h"
#include "kbench/kernel/code_tokens.h"
#include "stand_in_folder.h"

namespace kbench::build {
namespace {

constexpr std::string_view kLacksHeader = "kbench lacks the header ";

bool starts_with_any(std::string_view name, Words starts) {
  return std::ranges::any_of(starts,
                             [&](std::string_view start) { return name.starts_with(start); });
}

// Their kernels come compiled, or their headers need a whole toolkit.
bool is_vendors_library(std::string_view name) {
  return starts_with_any(name, {"thrust/",
                                "cublas",
                                "cudnn",
                                "cufft",
                                "cusparse",
                                "cusolver",
                                "curand.h",
                                "cutensor",
                                "cutlass/",
                                "cute/",
                                "nccl",
                                "npp",
                                "nvrtc",
                                "nvml",
                                "rocblas",
                                "hipblas",
                                "miopen/",
                                "rocfft",
                                "hipfft",
                                "rocsparse",
                                "hipsparse",
                                "rocsolver",
                                "hipsolver",
                                "rocrand",
                                "hiprand",
                                "rccl",
                                "hip/hiprtc.h",
                                "ck/library/",
                                "ck/host_utility/",
                                "ck/tensor_operation/gpu/device/",
                                "ck_tile/host"});
}

// These need not be on this machine for a file that includes them to be right.
bool is_device_header(std::string_view name) {
  return starts_with_any(name, {"cub/", "cuda/", "cooperative_groups/", "hipcub/", "rocprim/",
                                "rocwmma/", "hip/amd_detail/", "ck/", "ck_tile/", "hip/hip_fp4.h",
                                "hip/hip_fp6.h", "hip/hip_ext_ocp.h"});
}

bool is_real_header(const std::string& name) {
  const RealFolders& real = real_folders();
  if (is_torch_header(name)) {
    // A build for ROCm makes its own from these.
    const std::string for_cuda =
        boost::replace_all_copy(boost::replace_all_copy(name, "hip", "cuda"), "HIP", "CUDA");
    return real.torch.empty() || name == "Python.h" || has_header(real.torch, name) ||
           has_header(real.torch, for_cuda) ||
           has_header(real.torch, "torch/csrc/api/include/" + name);
  }
  if (name.starts_with("hip/") && (real.hip.empty() || has_header(real.hip, name))) return true;
  if (name.starts_with("cuda") && real.cuda.empty()) return true;
  // CUDA's folder may be the system's own.
  return is_device_header(name) || (real.cuda != "/usr/include" && has_header(real.cuda, name));
}

std::string folder_with(std::string_view header, const std::vector<std::string>& folders) {
  const auto found = std::ranges::find_if(
      folders, [&](const std::string& folder) { return has_header(folder, header); });
  return found == folders.end() ? "" : *found;
}

// Beside LibTorch's, at the root of its Python's prefix, or the system's.
std::string python_folder(const std::string& torch) {
  std::error_code ignored;
  for (const std::string& parent :
       {torch, torch + "/../../../../../include", std::string("/usr/include")}) {
    for (const auto& entry : std::filesystem::directory_iterator(parent, ignored)) {
      const bool is_python = entry.path().filename().string().starts_with("python3");
      if (is_python && has_header(entry.path(), "Python.h")) return entry.path();
    }
  }
  return "";
}

}  // namespace

const RealFolders& real_folders() {
  static const RealFolders folders = [] {
    std::vector<std::string> torch{KBENCH_REAL_TORCH};
    if (const auto loaded = SharedLibrary::open({"libc10.so"})) {
      torch.push_back(std::filesystem::path(loaded->path()).parent_path() / "../include");
    }
    RealFolders found{.torch = folder_with("ATen/ATen.h", torch)};
    found.python = python_folder(found.torch);
    found.cuda = folder_with("cuda_runtime.h", {KBENCH_REAL_CUDA, "/usr/local/cuda/include"});
    found.hip = folder_with("hip/hip_runtime.h", {KBENCH_REAL_HIP, "/opt/rocm/include"});
    return found;
  }();
  return folders;
}

bool is_torch_header(std::string_view name) {
  return starts_with_any(name, {"torch/", "ATen/", "c10/", "THC/", "pybind11/", "Python.h"});
}

bool has_header(const std::string& folder, std::string_view name) {
  std::error_code ignored;
  return !folder.empty() &&
         std::filesystem::is_regular_file(fmt::format("{}/{}", folder, name), ignored);
}

std::string with_includes(std::string_view source, const IncludeRule& rule) {
  const ScannedText scanned(source);
  std::string text;
  for (const LogicalLine& line : scanned.lines()) {
    std::optional<std::string> replacement;
    if (line.reads_a_file()) {
      const std::string operand = line.text_from(2);
      replacement = rule(operand.size() < 2 ? "" : operand.substr(1, operand.size() - 2));
    }
    text += replacement ? *replacement + std::string(line.last - line.first + 1, '\n') : line.text;
  }
  return text;
}

std::optional<std::string> stand_in_include(const std::string& header) {
  static const std::vector<std::string_view> own = stand_in_header_names();
  const auto error = [](const std::string& cause) { return "#error " + string_literal(cause); };
  if (std::ranges::count(own, header) > 0) return std::nullopt;
  const bool leaves_folders = header.starts_with('/') || header.find("..") != std::string::npos;
  if (!leaves_folders && is_vendors_library(header))
    return error(std::string(kLacksHeader) + header);
  // Most such headers declare a part of what others do. If not, the real ones will be asked.
  if (!leaves_folders && is_real_header(header)) {
    const bool is_for_gpu =
        header.find("/cuda/") != header.npos || header.find("/hip/") != header.npos;
    return is_torch_header(header) && is_for_gpu ? "#include <ATen/cuda/CUDAContext.h>" : "";
  }
  if (!leaves_folders && !is_torch_header(header) && !header.starts_with("hip/"))
    return std::nullopt;
  return error(header + ": No such file or directory");
}

std::optional<std::string> lacking_header(std::string_view message) {
  if (!message.starts_with(kLacksHeader)) return std::nullopt;
  return std::string(message.substr(kLacksHeader.size()));
}

}  // namespace kbench::build
