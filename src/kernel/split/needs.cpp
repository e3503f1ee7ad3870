#include "needs.h"

#include "closure.h"

namespace kbench::split {
namespace {

// The `a` and the `b` of `using namespace a::b;`.
std::pair<std::string_view, std::string_view> used_namespace(const Declaration& directive) {
  const CodeTokens& code = *directive.code;
  const std::size_t at = directive.first + (code.text(directive.first + 2) == "::" ? 3 : 2);
  return {code.text(at), code.text(at + 1) == "::" ? code.text(at + 2) : ""};
}

// Those outside classes that only the host can call.
std::set<std::string_view> host_function_names(const ParsedSource& source) {
  std::set<std::string_view> names;
  for (const Declaration& one : source.declarations) {
    if (!one.is_function() || one.is_member || one.has(kDevice | kGlobal | kConstexpr)) continue;
    names.insert(one.names.begin(), one.names.end());
  }
  return names;
}

// Device code cannot mean such a constant, though it may use the name for something else.
bool is_made_at_run_time(const Declaration& constant,
                         const std::set<std::string_view>& host_functions) {
  const CodeTokens& code = *constant.code;
  for (std::size_t i = constant.first; i < constant.end; ++i) {
    const std::string_view word = code.text(i);
    const bool is_hosts_type =
        is_among(word, {"Tensor", "TensorOptions", "ScalarType", "kFloat", "kFloat32", "kCUDA"}) ||
        (is_among(word, {"string", "vector", "map", "unordered_map", "set", "function"}) &&
         code.text(i - 1) == "::");
    if (is_hosts_type || word == "getenv") return true;
    if (code.text(i + 1) == "(" && host_functions.contains(word)) return true;
  }
  return false;
}

Need device_need(const Declaration& one, const std::set<std::string_view>& host_functions) {
  using enum Declaration::Kind;
  switch (one.kind) {
    case function:
      if (one.is_kernel() || one.is_device_only()) return Need::essential;
      if (one.is_defaulted && one.is_member) return Need::always;
      if (one.has(kDevice) && !one.is_member) return Need::always;
      return one.has(kDevice | kConstexpr) ? Need::if_named : Need::never;
    case variable:
      if (one.is_member || one.has(kDevice | kShared | kManaged)) return Need::always;
      if (one.has(kConstexpr)) return Need::if_named;
      return one.has(kConst) && !is_made_at_run_time(one, host_functions) ? Need::if_named
                                                                          : Need::never;
    case using_namespace: {
      const auto [outer, inner] = used_namespace(one);
      const bool is_part = is_among(outer, {"std", "torch", "at", "c10"}) && !inner.empty();
      return is_part || is_among(outer, {"py", "pybind11", "indexing"}) ? Need::never
                                                                        : Need::always;
    }
    case assertion:
      return one.is_member ? Need::always : Need::never;
    case type:
      return one.is_member ? Need::always : Need::if_named;
    case alias:
      return Need::if_named;
    default:
      return Need::always;
  }
}

// What device code does not use is kept, so that one compiler at least checks it.
Need host_need(const Declaration& one, bool is_on_device,
               const std::set<std::string_view>& host_functions) {
  using enum Declaration::Kind;
  const Need if_hosts = is_on_device ? Need::if_named : Need::always;
  switch (one.kind) {
    case function:
      if (one.is_kernel()) return Need::essential;
      if (one.is_device_only() && !one.is_member) {
        // HIP lets a host and a device function have one signature.
        const bool is_hidden = one.names.empty() || host_functions.contains(one.names[0]);
        const bool is_outside_class =
            one.code->text(one.name - 1) == "::" || one.code->text(one.name - 1) == "~";
        if ((is_hidden || is_outside_class) && !one.has(kConstexpr)) return Need::never;
      }
      return one.has(kDevice) ? Need::if_named : if_hosts;
    case variable:
      if (one.is_member) return Need::always;
      return one.has(kShared) ? Need::never : if_hosts;
    case using_namespace:
      return is_among(used_namespace(one).first,
                      {"nvcuda", "wmma", "cooperative_groups", "cg", "cub", "hipcub", "rocwmma",
                       "rocprim", "ck", "ck_tile"})
                 ? Need::never
                 : Need::always;
    case type:
      return if_hosts;
    case alias:
      return Need::if_named;
    default:
      return Need::always;
  }
}

}  // namespace

std::vector<bool> needed_on_device(const ParsedSource& source, const ScannedText& other_code) {
  const std::set<std::string_view> host_functions = host_function_names(source);
  const auto need_of = [&](std::size_t i) {
    return device_need(source.declarations[i], host_functions);
  };
  return kept_declarations(source, need_of, Half::device, other_code.tokens());
}

std::vector<bool> needed_on_host(const ParsedSource& source) {
  const std::vector<bool> on_device = needed_on_device(source, ScannedText(""));
  const std::set<std::string_view> host_functions = host_function_names(source);
  const auto need_of = [&](std::size_t i) {
    return host_need(source.declarations[i], on_device[i], host_functions);
  };
  return kept_declarations(source, need_of, Half::host, {});
}

bool loses_body_on_host(const Declaration& function) {
  return function.is_kernel() || (function.is_device_only() && !function.has(kConstexpr));
}

}  // namespace kbench::split
