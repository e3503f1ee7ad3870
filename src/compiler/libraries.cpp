#include "libraries.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "includes.h"
#include "text.h"

namespace kbench {
namespace {

// A library is in use if the source includes one of its headers and has one of its names. Both are
// lists of prefixes.
struct Library {
  std::string_view headers;
  std::string_view names;
  std::string_view own;  // Its stand-in on other devices than NVIDIA's, if it has one.
};

constexpr std::string_view kCub = "libraries/cub.h";
constexpr std::string_view kContainers = "libraries/containers.h";
constexpr std::string_view kWmma = "libraries/wmma.h";

// clang-format off
constexpr Library kLibraries[] = {
    {"cooperative_groups hip/hip_cooperative_groups.h", "cooperative_groups", "libraries/groups.h"},
    {"cub/ hipcub/ ATen/cuda/cub", "cub hipcub", kCub},
    {"cuda_pipeline", "__pipeline_ nvcuda", "libraries/pipeline.h"},
    {"math_constants.h", "CUDART_", "libraries/math_constants.h"},
    {"mma.h", "nvcuda", kWmma},
    {"curand_kernel.h", "curand"},
    {"cuda/ cuda_awbarrier", "cuda nvcuda __mbarrier_"},
    {"cuda_fp8.h", "__nv_fp8 __nv_cvt_"},
    {"cuComplex.h", "cuComplex cuFloatComplex cuDoubleComplex"}};

// On no device.
constexpr Library kAbsentLibraries[] = {
    {"thrust/", "thrust"}, {"cutlass/ cute/", "cutlass cute"}, {"rocwmma/", "rocwmma"},
    {"rocprim/", "rocprim"}, {"ck/ ck_tile/", "ck"}, {"hiprand", "hiprand"},
    {"rocrand", "rocrand"}, {"hip/hip_fp8.h hip/amd_detail/amd_hip_fp8.h", "__hip_fp8 __hip_cvt_"},
    {"hip/hip_fp4.h hip/hip_fp6.h", "__hip_fp4 __hip_fp6 __hip_cvt_"},
    {"hip/hip_ext_ocp.h", "__amd_ __hipext_"}, {"hip/amd_detail/", "__ockl_ __ocml_"},
    {"hip/hip_complex.h", "hipComplex hipFloatComplex hipDoubleComplex make_hip"}};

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
  HeaderChoice(const CompileRequest& request, const ScannedText& source) : target_(request.target) {
    for (const LogicalLine& line : source.lines()) {
      if (line.reads_a_file()) {
        included_.insert(included_header(line, source));
      } else {
        add_names(line.tokens);
      }
    }
    for (const NameQuery& kernel : request.kernels) add_names(ScannedText(kernel.name).tokens());
    for (const auto& define : request.defines) add_names(ScannedText(define.second).tokens());

    if (request.has_host_half) add_hosted();
    for (const Library& part : kStandardParts) {
      const bool is_there = std::ranges::count(headers_.own, part.own) > 0;
      if (target_.platform != Platform::amd && is_in_use(part) && !is_there)
        headers_.own.emplace_back(part.own);
    }
    for (const Library& library : kLibraries) {
      if (is_in_use(library)) add(library);
    }
    if (!headers_.toolkit.empty()) headers_.own.emplace_back("libraries/toolkit.h");
    for (const Library& library : kAbsentLibraries) {
      if (is_in_use(library)) note(headers_.absent, library);
    }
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

  void add_hosted() {
    std::vector<std::string>& own = headers_.own;
    own = {"hosted/language.h", "hosted/intrinsics.h", "hosted/standard.h",
           std::string(kContainers)};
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
    // Code for WMMA counts on 32 lanes, and on a GPU the stand-in's time would mislead.
    const bool fits =
        library.own != kWmma || (target_.platform == Platform::cpu && target_.wave_size == 32);
    if (library.own.empty() || !fits) return note(headers_.absent, library);
    if (headers_.partial.empty()) headers_.own.emplace_back("libraries/lanes.h");
    headers_.own.emplace_back(library.own);
    note(headers_.partial, library);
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

  Target target_;
  NameSet included_;
  NameSet names_;
  Headers headers_;
};

}  // namespace

Headers headers_for(const CompileRequest& request, const ScannedText& source) {
  return HeaderChoice(request, source).headers();
}

bool is_library_header(std::string_view header) {
  const auto has_it = [&](const Library& library) { return is_header_of(library, header); };
  return !header.starts_with("ATen/") &&
         (std::ranges::any_of(kLibraries, has_it) || std::ranges::any_of(kAbsentLibraries, has_it));
}

}  // namespace kbench
