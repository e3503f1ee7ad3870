#include "missing_features.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>

#include "compiler_log.h"
#include "text.h"

namespace kbench {
namespace {

// clang-format off
constexpr std::string_view kHipExtraPrefixes[] = {
    "__builtin_amdgcn_", "__builtin_elementwise_", "__builtin_reduce_", "__builtin_bitreverse",
    "__builtin_shufflevector", "__builtin_convertvector", "__ockl_", "__ocml_", "__llvm_amdgcn_",
    "__hip_atomic_", "__hip_ds_", "__hip_move_dpp", "__hip_fp8", "__HIP_MEMORY_SCOPE_", "__atomic_",
    "__ATOMIC_", "__AMDGCN_WAVEFRONT_SIZE", "__match_a", "__reduce_", "__bitextract_u",
    "__bitinsert_u", "__lanemask_", "__mbcnt_", "cooperative_groups", "cyl_bessel_i"};

// Each also with the suffix f or 2.
constexpr std::string_view kHipExtraNames =
    " __half2_raw __hip_bfloat162_raw"
    " _Float16 __fp16 __bf16 __smid __ballot64 __lastbit_u32_u64 amd_mixed_dot atomicAddNoRet"
    " safeAtomicMax safeAtomicMin unsafeAtomicMax unsafeAtomicMin __funnelshift_lc __funnelshift_rc"
    " __rhadd __uhadd __urhadd __finite __signbit __hequ __hneu __hgeu __hgtu __hleu __hltu __hbequ"
    " __hbneu __hbgeu __hbgtu __hbleu __hbltu __hfma_sat __hfma2_sat __hisinf __hisnan erfcx j0f"
    " j1f jnf y0f y1f ynf normf rnormf norm4d rnorm3d rnorm4d powi remquo scalbln isnormal"
    " isunordered isgreater isgreaterequal isless islessequal islessgreater ";

// Words of an error, and the feature that it shows to be missing.
using Symptom = std::pair<std::string_view, std::string_view>;
constexpr Symptom kHostSymptoms[] = {
    {"'__builtin_shufflevector' arguments must be", "__builtin_shufflevector for this type"},
    {"explicit specialization in non-namespace scope", "explicit specializations inside a class"},
    {"designator order for field", "designated initializers out of order"}};
constexpr Symptom kNvrtcSymptoms[] = {
    {"\"kbench_ext_vector_type\"", "ext_vector_type"},
    {"asm constraint letter 'v'", "AMD's inline assembly"},
    {"asm constraint letter 's'", "AMD's inline assembly"},
    {"asm constraint letter 'a'", "AMD's inline assembly"},
    {"duplicate specifier in declaration", "a repeated specifier, as in inline __forceinline__"},
    {"annotation on lambda requires", "__device__ on a lambda"},
    {"out-of-order initializers", "designated initializers out of order"},
    {"array designators are nonstandard", "designated initializers of arrays"}};
constexpr std::string_view kPtxWords[] = {
    "constraint 'f'", "constraint '=f'", "constraint '+f'", "constraint 'l'", "constraint '=l'",
    "constraint '+l'", "constraint 'h'", "constraint '=h'", "constraint 'd'", "constraint '=d'",
    ".f32", ".f16", ".b32", ".u32", ".s32", ".u64", ".sync", ".async", ".global", ".shared", "membar"};
// clang-format on

// Such as __int2half_rz.
bool is_rounding_conversion(std::string_view name) {
  const std::size_t mode = name.rfind("_r");
  return name.starts_with("__") && contains(name, "2") && mode + 3 == name.size() &&
         contains("nzud", name.substr(mode + 2));
}

// Such as xy, rgb, s01 or lo.
bool is_swizzle(std::string_view name) {
  const auto is_made_of = [](std::string_view text, std::string_view letters) {
    return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
  };
  return name == "lo" || name == "hi" || name == "even" || name == "odd" ||
         is_made_of(name, "xyzw") || is_made_of(name, "rgba") ||
         (name.starts_with('s') && is_made_of(name.substr(1), "0123456789abcdefABCDEF"));
}

// What stands in the first quotes after `words`.
std::string_view quoted_after(std::string_view message, std::string_view words) {
  const std::size_t open = message.find_first_of("'\"", message.find(words));
  if (open == std::string_view::npos) return {};
  return message.substr(open + 1, message.find(message[open], open + 1) - open - 1);
}

std::string_view feature_among(std::span<const Symptom> symptoms, std::string_view message) {
  for (const auto& [words, feature] : symptoms) {
    if (contains(message, words)) return feature;
  }
  return {};
}

std::string_view feature_that_host_lacks(std::string_view message) {
  // MFMA at 32 lanes, which a GPU's compiler refuses too.
  if (contains(message, "declared with attribute error")) return {};
  // g++ quotes the name that it does not know first.
  const std::string_view name = quoted_after(message, "");
  if ((contains(message, "declar") || contains(message, "does not name")) && is_hip_extra(name)) {
    return name;
  }
  const std::string_view member = quoted_after(message, "has no member named");
  if (contains(message, "HIP_vector_type<") && member == "data") return "a vector's member 'data'";
  if (contains(message, "HIP_vector_type<") && contains(message, ", true>")) {
    if (is_swizzle(member)) return "swizzles of an ext_vector_type";
    if (contains(message, "no match for 'operator")) return "this operator for an ext_vector_type";
  }
  return feature_among(kHostSymptoms, message);
}

std::string_view feature_that_nvrtc_lacks(std::string_view message) {
  const std::string_view name = quoted_after(message, "identifier");
  if (contains(message, "is undefined") && is_hip_extra(name)) return name;
  return feature_among(kNvrtcSymptoms, message);
}

std::optional<Diagnostic> first_error_in(std::string_view log) {
  for (LogEntry& entry : parse_log(log)) {
    if (entry.main.severity == "error") return std::move(entry.main);
  }
  return std::nullopt;
}

// The error is in cpu/mfma.h. Only a line of context before it has the place of the user's call.
std::optional<Location> call_with_mfma_modifier(std::string_view log) {
  if (!contains(log, "unsupported_mfma_modifier")) return std::nullopt;
  const std::size_t end = log.find(":   in 'constexpr' expansion of 'kbench_cpu::mfma::Modifier");
  if (end == std::string_view::npos) return Location{};
  const std::size_t start = log.rfind('\n', end) + 1;
  const std::optional<Diagnostic> call =
      first_error_in(fmt::format("{}: error: here", log.substr(start, end - start)));
  return call ? call->where : Location{};
}

[[noreturn]] void throw_lack(const Location& where, std::string_view device,
                             std::string_view feature, std::string_view better) {
  throw MissingFeature(
      where, fmt::format("{} lacks {}; judge this kernel on {}", device, feature, better));
}

}  // namespace

bool is_hip_extra(std::string_view name) {
  const bool has_suffix = name.ends_with('f') || name.ends_with('2');
  return is_listed(name, kHipExtraNames) ||
         (has_suffix && is_listed(name.substr(0, name.size() - 1), kHipExtraNames)) ||
         is_rounding_conversion(name) ||
         std::ranges::any_of(kHipExtraPrefixes,
                             [&](std::string_view prefix) { return name.starts_with(prefix); });
}

void throw_cpu_device_lacks(const Location& where, std::string_view feature) {
  throw_lack(where, "the CPU device", feature, "a GPU, or try --arch gfx942");
}

void check_host_log_for_missing_feature(std::string_view log) {
  const std::optional<Diagnostic> error = first_error_in(log);
  if (error && contains(error->message, "kbench_cpu::mfma::")) {
    if (const std::optional<Location> call = call_with_mfma_modifier(log)) {
      throw_cpu_device_lacks(*call, "MFMA with a cbsz, abid or blgp other than 0");
    }
  }
  const std::string_view feature = error ? feature_that_host_lacks(error->message) : "";
  if (!feature.empty()) throw_cpu_device_lacks(error->where, feature);
}

void check_nvrtc_log_for_missing_feature(std::string_view log) {
  const std::optional<Diagnostic> error = first_error_in(log);
  // Only kbench's own includes reach the compiler.
  if (error && contains(error->message, "open source file")) {
    throw MissingFeature({}, fmt::format("the CUDA toolkit lacks <{}>: set KBENCH_CUDA_INCLUDE to "
                                         "the headers of one that has it",
                                         quoted_after(error->message, "open source file")));
  }
  const std::string_view feature = error ? feature_that_nvrtc_lacks(error->message) : "";
  if (!feature.empty()) throw_lack(error->where, "NVIDIA's compiler", feature, "an AMD GPU");
}

void check_hiprtc_log_for_ptx(std::string_view log) {
  const std::optional<Diagnostic> error = first_error_in(log);
  if (!error) return;
  const auto is_in_log = [&](std::string_view word) { return contains(log, word); };
  const bool is_in_assembly = contains(error->message, " asm") || is_in_log("<inline asm>");
  if (is_in_assembly && std::ranges::any_of(kPtxWords, is_in_log)) {
    const Location where = error->where.file.starts_with('<') ? Location{} : error->where;
    throw_lack(where, "AMD's compiler", "NVIDIA's inline assembly", "an NVIDIA GPU");
  }
}

}  // namespace kbench
