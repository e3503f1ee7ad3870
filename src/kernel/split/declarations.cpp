#include "kbench/kernel/declarations.h"

#include "parse/parsed_source.h"

namespace kbench {
namespace {

DeclaredName::Kind kind_of_declared(const split::Declaration& one) {
  using enum DeclaredName::Kind;
  if (!one.is_function()) return one.kind == split::Declaration::Kind::type ? type : other;
  if (one.is_kernel()) return kernel;
  if (one.is_device_only()) return device_function;
  if (one.has(split::kDevice)) return shared_function;
  if (one.has(split::kHost)) return host_function;
  return one.has(split::kConstexpr) ? shared_function : plain_function;
}

}  // namespace

std::vector<DeclaredName> declared_names(std::string_view source) {
  const split::ParsedSource parsed(source);
  std::vector<DeclaredName> names;
  for (const split::Declaration& one : parsed.declarations) {
    if (one.kind == split::Declaration::Kind::assertion) continue;
    const auto index = [&](std::size_t i) -> std::size_t {
      return &one.code->token(std::min({i, one.end - 1, one.code->size() - 1})) -
             parsed.text.tokens().data();
    };
    DeclaredName declared{.kind = kind_of_declared(one),
                          .scope = one.scope,
                          .is_member = one.is_member,
                          .is_specialization = one.is_specialization,
                          .first = index(one.first),
                          .head_last = index(one.head_end),
                          .last = index(one.end)};
    if (one.names.empty()) names.push_back(declared);
    for (const std::string_view name : one.names) {
      declared.name = name;
      names.push_back(declared);
    }
  }
  return names;
}

}  // namespace kbench
