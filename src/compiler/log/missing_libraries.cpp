#include "missing_libraries.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <span>

#include "kbench/kernel/code_tokens.h"
#include "missing_features.h"
#include "text.h"

namespace kbench {
namespace {

// clang-format off
// How the three compilers say that they do not know a name, alone or in a scope.
constexpr std::string_view kUnknownName[] = {
    "undeclared identifier", "unknown type name", "no template named", "not declared",
    "not been declared", "does not name a", "is undefined", "must be available", "namespace name",
    "namespace-name", "is not a template"};
constexpr std::string_view kUnknownMember[] = {
    "no member", "not a member", "in namespace", "no type named", "not been declared in"};
constexpr std::string_view kUnknownOverload[] = {
    "no matching", "template arguments", "incomplete type", "undefined template"};

constexpr std::string_view kVendorPrefixes[] = {
    "__nv_", "__cvta_", "__isGlobal", "__isShared", "__isLocal", "__isConstant", "__match_a",
    "__reduce_", "__dp2a", "__dp4a", "__vadd", "__vsub", "__vabs", "__vavg", "__vcmp", "__vmax",
    "__vmin", "__vneg", "__vsad", "__vset", "__vimax", "__vimin", "__viadd", "__vib", "__fns",
    "__cluster", "__mbarrier_", "__hfma", "__hcmadd", "__hadd_", "__hadd2_", "__hsub_", "__hsub2_",
    "__hmul_", "__hmul2_", "__hmax", "__hmin", "htanh", "h2tanh", "tex1D", "tex2D", "tex3D", "CUDART_",
    "C10_", "AT_", "TORCH_", "cublas", "cudnn", "curand", "hipblas", "rocblas_", "miopen"};

// A kernel that uses one of these is wrong with any headers.
constexpr std::string_view kNeverInStd =
    " cout cerr endl sort fill copy accumulate to_string rand rsqrt rsqrtf sigmoid ";
// clang-format on

bool says_one_of(std::string_view message, std::span<const std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view one) { return contains(message, one); });
}

// Whether the error is about what CUDA's, HIP's, PyTorch's or the standard headers may have.
bool is_beyond_own_headers(std::string_view message) {
  const std::vector<std::string_view> names = quoted_names(message);
  if (!says_one_of(message, kUnknownMember)) {
    return says_one_of(message, kUnknownName) && std::ranges::any_of(names, is_vendors_name);
  }
  const auto is_library = [](std::string_view name) {
    return is_among(name, {"std", "at", "c10", "torch", "pybind11", "py"});
  };
  const auto is_host_only = [](std::string_view name) {
    return is_listed(name, kNeverInStd) || is_among(name, {"vector", "Tensor", "kbench_host_only"});
  };
  return std::ranges::any_of(names, is_library) && std::ranges::none_of(names, is_host_only);
}

bool lacks_part_of_fp8(const Diagnostic& error, const Headers& headers) {
  const std::string_view name = unknown_name(error);
  return std::ranges::count(headers.own, "tiny/vendor.h") > 0 &&
         std::ranges::any_of(Words{"__hip_fp8", "__hip_cvt_", "__nv_fp8", "__nv_cvt_"},
                             [&](std::string_view start) { return name.starts_with(start); });
}

}  // namespace

bool is_vendors_name(std::string_view name) {
  const auto starts_api = [&](std::string_view prefix) {
    return name.starts_with(prefix) && name.size() > prefix.size() &&
           std::isupper(static_cast<unsigned char>(name[prefix.size()])) != 0;
  };
  const bool rounds = name.size() > 5 && name.starts_with("__") &&
                      is_among(name.substr(name.size() - 3), {"_rn", "_rz", "_ru", "_rd"});
  return rounds || starts_api("cuda") || starts_api("hip") || is_hip_extra(name) ||
         std::ranges::any_of(kVendorPrefixes,
                             [&](std::string_view prefix) { return name.starts_with(prefix); });
}

std::vector<std::string_view> quoted_names(std::string_view message) {
  message = message.substr(0, message.find("; did you mean"));
  std::vector<std::string_view> names;
  bool is_quoted = false;
  while (!message.empty()) {
    const auto size = std::ranges::find_if_not(message, is_name_part) - message.begin();
    if (size > 0 && is_quoted) names.push_back(message.substr(0, size));
    if (message[0] == '\'' || message[0] == '"') is_quoted = !is_quoted;
    message.remove_prefix(std::max<std::ptrdiff_t>(size, 1));
  }
  return names;
}

std::string_view unknown_name(const Diagnostic& error) {
  std::string_view message = error.message;
  if (!says_one_of(message, kUnknownName) && !says_one_of(message, kUnknownMember)) return {};
  // A class or a namespace may be quoted before these words.
  for (const std::string_view words : {"no member", "no type named"}) {
    if (contains(message, words)) message.remove_prefix(message.find(words));
  }
  const std::size_t open = message.find_first_of("'\"");
  if (open == message.npos) return {};
  const std::string_view name =
      message.substr(open + 1, message.find(message[open], open + 1) - open - 1);
  return name.substr(name.rfind(':') + 1);
}

bool lacks_part_of_library(const Diagnostic& error, const Headers& headers, const Target& target) {
  const std::string& message = error.message;
  const auto mentions = [&](std::string_view word) {
    return contains(message, word) || contains(error.source_line, word);
  };
  const bool is_about_library = std::ranges::any_of(
      Words{"cooperative_groups", "cg::", "cub", "nvcuda", "wmma", "Block", "Warp"}, mentions);
  const bool lacks_part = is_about_library && (says_one_of(message, kUnknownMember) ||
                                               says_one_of(message, kUnknownOverload));
  // After `using namespace`, the message names no library.
  const std::string_view name = target.platform == Platform::amd ? unknown_name(error) : "";
  const bool is_librarys_name =
      contains(headers.partial, "groups")
          ? is_among(name, {"coalesced_threads", "coalesced_group", "thread_group",
                            "binary_partition", "thread_rank", "group_size"})
          : contains(headers.partial, "cub") &&
                (name.starts_with("HIPCUB_") ||
                 (mentions(fmt::format("{}<", name)) &&
                  (name.starts_with("Block") || name.starts_with("Warp"))));
  return !headers.partial.empty() &&
         (lacks_part || is_librarys_name || contains(message, "kbench_unsupported_tile"));
}

void check_for_missing_library(const Diagnostic& error, const Headers& headers,
                               const CompileRequest& request) {
  const std::string& message = error.message;
  const bool lacks_member = says_one_of(message, kUnknownMember);
  const auto advice_for = [&](const std::string& header) {
    if (header == "mma.h" && request.target.is_emulated && request.target.wave_size != 32) {
      return std::string(". --arch host --wave-size 32 has it");
    }
    const bool can_help = request.target.platform == Platform::amd && !contains(header, "groups");
    const std::string advice = can_help ? how_to_install(header) : "";
    return advice.empty() ? "" : ". " + advice;
  };
  if (!headers.absent.empty() && (lacks_member || says_one_of(message, kUnknownName))) {
    const bool needs_32 = headers.absent == "mma.h" && request.target.platform == Platform::cpu;
    throw MissingFeature(error.where,
                         fmt::format("kbench has no <{}> for {}{}: {}{}", headers.absent,
                                     request.target.arch, needs_32 ? " without --wave-size 32" : "",
                                     message, advice_for(headers.absent)));
  }
  if (lacks_part_of_fp8(error, headers)) {
    throw MissingFeature(error.where, fmt::format("kbench's fp8 types for {} lack a name: {}",
                                                  request.target.arch, message));
  }
  if (lacks_part_of_library(error, headers, request.target)) {
    throw MissingFeature(error.where,
                         fmt::format("kbench has only a part of <{}> for {}: {}{}", headers.partial,
                                     request.target.arch, message, advice_for(headers.partial)));
  }
  if (request.has_host_half && is_beyond_own_headers(message)) {
    throw MissingFeature(error.where, fmt::format("kbench's device headers for {} lack a name: {}",
                                                  request.target.arch, message));
  }
}

}  // namespace kbench
