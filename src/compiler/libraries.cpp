#include "libraries.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "includes.h"
#include "kbench/kernel/code_tokens.h"
#include "text.h"

namespace kbench {
namespace {

// A library is in use if the source includes one of its headers and has one of its names. Both are
// lists of prefixes.
struct Library {
  std::string_view headers;
  std::string_view names;
  std::string_view own;      // Its stand-in on other devices than NVIDIA's, if it has one.
  std::string_view package;  // What has it for AMD GPUs.
};

constexpr std::string_view kGroups = "libraries/groups.h";
constexpr std::string_view kCub = "libraries/cub.h";
constexpr std::string_view kContainers = "libraries/containers.h";
constexpr std::string_view kWmma = "libraries/wmma.h";

// clang-format off
constexpr std::string_view kHipPackage = "HIP's headers (hip-dev, or Debian's libamdhip64-dev)";
constexpr Library kHipFp8{"hip/hip_fp8.h hip/amd_detail/amd_hip_fp8.h", "__hip_fp8 __hip_cvt_ HIP_FP8_", "tiny/hip.h", kHipPackage};
constexpr Library kHipFp4{"hip/hip_fp4.h hip/hip_fp6.h", "__hip_fp4 __hip_fp6 __hip_cvt_", "", kHipPackage};
constexpr Library kCudaFp8{"cuda_fp8.h", "__nv_fp8 __nv_cvt_", "tiny/cuda.h"};
constexpr Library kCudaFp4{"cuda_fp4.h", "__nv_fp4 __nv_cvt_"};

constexpr Library kLibraries[] = {
    {"cooperative_groups hip/hip_cooperative_groups.h", "cooperative_groups", kGroups},
    {"cub/ hipcub/ ATen/cuda/cub", "cub hipcub", kCub, "hipCUB (hipcub-dev, or Debian's libhipcub-dev)"},
    {"cuda_pipeline", "__pipeline_ nvcuda", "libraries/pipeline.h"},
    {"math_constants.h", "CUDART_", "libraries/math_constants.h"},
    {"mma.h", "nvcuda", kWmma},
    {"curand_kernel.h", "curand"},
    {"cuda/ cuda_awbarrier", "cuda nvcuda __mbarrier_"},
    kCudaFp8,
    kCudaFp4,
    {"cuComplex.h", "cuComplex cuFloatComplex cuDoubleComplex"}};

// On AMD GPUs, if the machine has them. Elsewhere there is only a stand-in, if that.
constexpr Library kRocmLibraries[] = {
    {"rocwmma/", "rocwmma ROCWMMA_", "", "rocWMMA (rocwmma-dev)"},
    {"rocprim/", "rocprim ROCPRIM_", "", "rocPRIM (rocprim-dev, or Debian's librocprim-dev)"},
    {"ck/", "ck CK_", "", "Composable Kernel (composablekernel-dev, or Debian's libcomposable-kernel-dev)"},
    {"ck_tile/", "ck_tile CK_TILE_", "", "Composable Kernel with CK tile (composablekernel-dev)"},
    {"hiprand", "hiprand", "", "hipRAND (hiprand-dev)"},
    {"rocrand", "rocrand", "", "rocRAND (rocrand-dev)"},
    kHipFp8,
    kHipFp4,
    {"hip/hip_ext_ocp.h", "__amd_ __hipext_", "", kHipPackage}};

// Much of these is in hipRTC's built-in header.
constexpr Library kHipParts[] = {
    {"hip/amd_detail/", "__ockl_ __ocml_", "", kHipPackage},
    {"hip/hip_complex.h", "hipComplex hipFloatComplex hipDoubleComplex make_hip", "", kHipPackage}};

// On no device.
constexpr Library kAbsentLibraries[] = {{"thrust/", "thrust"}, {"cutlass/ cute/", "cutlass cute"}};

// Parts of the C++ library, for the compilers that cannot read the real one.
constexpr Library kStandardParts[] = {
    {"array utility tuple algorithm", "array pair make_pair index_seq integer_seq make_in", kContainers},
    {"bit", "count popcount rot bit_ has_single_bit", "libraries/bit.h"},
    {"concepts", "same_as integral floating_point signed_int unsigned_int convertible_to", "libraries/concepts.h"}};
// clang-format on

using NameSet = std::set<std::string, std::less<>>;

// The first of `names` that starts with one of `prefixes`, or nothing.
std::string_view first_with_prefix(const NameSet& names, std::string_view prefixes) {
  while (!prefixes.empty()) {
    const std::string_view prefix = prefixes.substr(0, prefixes.find(' '));
    prefixes.remove_prefix(std::min(prefix.size() + 1, prefixes.size()));
    const auto found = names.lower_bound(prefix);
    if (found != names.end() && found->starts_with(prefix)) return *found;
  }
  return {};
}

bool is_header_of(const Library& library, std::string_view header) {
  const auto is_plain = [](char c) { return is_name_part(c) || c == '/' || c == '.'; };
  return std::ranges::all_of(header, is_plain) && !contains(header, "..") &&
         !first_with_prefix({std::string(header)}, library.headers).empty();
}

const Library* library_of(std::string_view header) {
  for (const auto table : std::initializer_list<std::span<const Library>>{
           kLibraries, kRocmLibraries, kHipParts, kAbsentLibraries}) {
    for (const Library& library : table) {
      if (is_header_of(library, header)) return &library;
    }
  }
  return nullptr;
}

// CUB as a whole is host code too, and slow to read: BlockScan needs only block/block_scan.cuh.
void add_cub_headers(const NameSet& names, std::vector<std::string>& headers) {
  headers.insert(headers.end(), {"cub/util_ptx.cuh", "cub/thread/thread_operators.cuh"});
  for (const std::string& name : names) {
    const bool is_block = name.starts_with("Block");
    if (!is_block && !name.starts_with("Warp")) continue;
    std::string file;
    for (const char c : name) {
      if (std::isupper(static_cast<unsigned char>(c)) != 0 && !file.empty()) file += '_';
      file += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    }
    headers.push_back((is_block ? "cub/block/" : "cub/warp/") + file + ".cuh");
  }
}

class HeaderChoice {
 public:
  HeaderChoice(const CompileRequest& request, const ScannedText& source, Route route)
      : request_(request), target_(request.target), route_(route) {
    for (const LogicalLine& line : source.lines()) {
      if (line.reads_a_file()) {
        included_.insert(included_header(line, source));
      } else {
        add_names(line.tokens);
      }
    }
    for (const NameQuery& kernel : request.kernels) add_names(ScannedText(kernel.name).tokens());
    for (const auto& define : request.defines) add_names(ScannedText(define.second).tokens());

    if (target_.platform == Platform::amd) choose_machine_headers();
    if (request.has_host_half) add_hosted();
    for (const Library& part : kStandardParts) {
      const bool is_there = std::ranges::count(headers_.own, part.own) > 0;
      if (target_.platform != Platform::amd && is_in_use(part) && !is_there)
        headers_.own.emplace_back(part.own);
    }
    for (const Library& library : kLibraries) {
      if (is_in_use(library)) add(library);
    }
    add_tiny_floats();
    if (!headers_.toolkit.empty()) headers_.own.emplace_back("libraries/toolkit.h");
    if (target_.platform != Platform::amd) note_absent(kRocmLibraries);
    if (!headers_.machine || !headers_.machine->has_hip()) note_absent(kHipParts);
    note_absent(kAbsentLibraries);
  }

  [[nodiscard]] const Headers& headers() const { return headers_; }

 private:
  void add_names(std::span<const Token> tokens) {
    for (const Token& token : tokens) {
      if (token.is_name()) names_.emplace(token.text);
    }
  }

  [[nodiscard]] bool is_in_use(const Library& library) const {
    return !first_with_prefix(included_, library.headers).empty() &&
           !first_with_prefix(names_, library.names).empty();
  }

  void note(std::string& header, const Library& library) const {
    if (header.empty()) header = first_with_prefix(included_, library.headers);
  }

  void note_absent(std::span<const Library> libraries) {
    for (const Library& library : libraries) {
      if (is_in_use(library) && library.own.empty()) note(headers_.absent, library);
    }
  }

  const MachineHeaders& machine() {
    return found_ ? *found_ : found_.emplace(find_machine_headers(request_));
  }

  void choose_machine_headers() {
    for (const std::string& header : included_) {
      const Library* library = library_of(header);
      if (library == nullptr || library->package.empty()) continue;
      if (library->own == kCub) {
        if (is_in_use(*library)) choose_hipcub(header);
      } else if (is_rocms(*library) && (is_in_use(*library) || !request_.has_host_half)) {
        if (library->own.empty() || machine().has_library_header(header)) choose_real(header);
      }
    }
    if (route_ == Route::supplied && headers_.real.empty()) return;
    headers_.machine = machine();
    for (const std::string& header : included_) {
      const Library* library = library_of(header);
      const bool is_hips = library != nullptr && library->package == kHipPackage &&
                           !is_rocms(*library) && machine().has_hip();
      if (is_hips || is_standard_header(header)) headers_.real[header] = header;
    }
  }

  static bool is_rocms(const Library& library) {
    return std::ranges::count(kRocmLibraries, library.headers, &Library::headers) > 0;
  }

  void choose_real(const std::string& header) {
    if (machine().has_library_header(header)) {
      headers_.real[header] = header;
    } else {
      headers_.uninstalled.insert(header);
    }
  }

  // A file that is written for CUB keeps the stand-in for as long as the supplied route will do.
  void choose_hipcub(const std::string& header) {
    constexpr const char* kWhole = "hipcub/hipcub.hpp";
    const bool is_cudas = !header.starts_with("hipcub/");
    if (is_cudas && route_ == Route::supplied) return;
    if (!machine().has_library_header(kWhole) && !machine().has_library_header(header)) return;
    has_hipcub_ = true;
    if (!is_cudas) return choose_real(header);
    const std::string part = "hip" + header.substr(0, header.rfind('.')) + ".hpp";
    headers_.real[header] = machine().has_library_header(part) ? part : kWhole;
  }

  void add_hosted() {
    std::vector<std::string>& own = headers_.own;
    own = {"hosted/language.h", "hosted/intrinsics.h"};
    if (!headers_.machine) own.insert(own.end(), {"hosted/standard.h", std::string(kContainers)});
    // Such files rely on PyTorch's headers to include these.
    for (const std::string_view name :
         Words{"array", "complex", "optional", "string", "tuple", "variant", "vector"}) {
      if (names_.contains(name)) headers_.implied.emplace_back(name);
    }
    if (first_with_prefix(included_, "torch/ ATen/ c10/ THC/ pybind11/").empty()) return;
    own.emplace_back("hosted/torch.h");
    if (names_.contains("Half") || names_.contains("BFloat16")) {
      own.emplace_back("hosted/torch_halves.h");
      headers_.need_half = true;
    }
    if (!first_with_prefix(included_, "ATen/cuda/ ATen/hip/ ATen/native/ THC/").empty()) {
      own.emplace_back("hosted/torch_kernels.h");
    }
  }

  void add(const Library& library) {
    if (target_.platform == Platform::nvidia) return add_toolkit(library);
    if (library.own == kCudaFp8.own) return;
    if (library.own == kCub && has_hipcub_) {
      headers_.own.emplace_back("machine/hipcub.h");
      return;
    }
    if (library.own == kGroups && route_ == Route::hips_groups) {
      headers_.implied.emplace_back("hip/hip_cooperative_groups.h");
      return;
    }
    // Code for WMMA counts on 32 lanes, and on a GPU the stand-in's time would mislead.
    const bool fits =
        library.own != kWmma || (target_.platform == Platform::cpu && target_.wave_size == 32);
    if (library.own.empty() || !fits) return note(headers_.absent, library);
    if (headers_.partial.empty()) headers_.own.emplace_back("libraries/lanes.h");
    headers_.own.emplace_back(library.own);
    note(headers_.partial, library);
  }

  [[nodiscard]] bool reads_real(const Library& library) const {
    return std::ranges::any_of(headers_.real,
                               [&](const auto& one) { return is_header_of(library, one.first); });
  }

  void add_tiny_floats() {
    const bool is_nvidia = target_.platform == Platform::nvidia;
    // dtype(x) names HIP's types whatever the file includes.
    const bool uses_hips =
        is_in_use(kHipFp8) ||
        (!request_.has_host_half && std::ranges::any_of(request_.kernels, [](const auto& kernel) {
          return contains(kernel.name, "__hip_fp8");
        }));
    std::vector<std::string> kinds;
    if (uses_hips) kinds.emplace_back("tiny/hip_kinds.h");
    if (is_in_use(kCudaFp8)) kinds.emplace_back("tiny/cuda_kinds.h");
    if (is_nvidia ? is_in_use(kCudaFp4) : reads_real(kHipFp4))
      kinds.emplace_back("tiny/fp4_kinds.h");

    std::vector<std::string> types;
    if (uses_hips && !reads_real(kHipFp8)) types.emplace_back(kHipFp8.own);
    if (is_in_use(kCudaFp8) && !is_nvidia) types.emplace_back(kCudaFp8.own);
    if (!types.empty()) types.insert(types.begin(), "tiny/vendor.h");
    std::vector<std::string>& own = headers_.own;
    if (std::ranges::count(own, "hosted/torch.h") > 0 &&
        !first_with_prefix(names_, "Float8_ Float4_").empty()) {
      types.emplace_back("tiny/torch.h");
    }

    if (kinds.empty() && types.empty()) return;
    own.emplace_back("tiny/kinds.h");
    own.insert(own.end(), kinds.begin(), kinds.end());
    if (types.empty()) return;
    own.emplace_back("tiny/fp8.h");
    own.insert(own.end(), types.begin(), types.end());
    headers_.need_half = true;
    if (is_nvidia) headers_.toolkit.emplace_back(kCudaFp8.headers);
  }

  void add_toolkit(const Library& library) {
    if (library.own == kCub) {
      add_cub_headers(names_, headers_.toolkit);
      return note(headers_.partial, library);
    }
    for (const std::string& header : included_) {
      if (!is_header_of(library, header)) continue;
      headers_.toolkit.push_back(header.starts_with("hip/") ? "cooperative_groups.h" : header);
    }
  }

  const CompileRequest& request_;
  Target target_;
  Route route_;
  std::optional<MachineHeaders> found_;
  bool has_hipcub_ = false;
  NameSet included_;
  NameSet names_;
  Headers headers_;
};

}  // namespace

Headers headers_for(const CompileRequest& request, const ScannedText& source, Route route) {
  return HeaderChoice(request, source, route).headers();
}

std::string how_to_install(std::string_view header) {
  if (is_standard_header(header)) return "Install a g++ whose C++ library has it";
  const Library* library = library_of(header);
  std::string_view package = library == nullptr ? "" : library->package;
  if (package.empty() && header.starts_with("hip/")) package = kHipPackage;
  if (package.empty()) return "";
  return fmt::format(
      "Install {} and rocm-llvm from the ROCm release of {}, and set ROCM_PATH if that is not in "
      "/opt/rocm; or name the headers' folder with --include",
      package, describe_compiler(Platform::amd).version);
}

bool is_library_header(std::string_view header) {
  return !header.starts_with("ATen/") && library_of(header) != nullptr;
}

}  // namespace kbench
