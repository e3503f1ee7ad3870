#include "name_table.h"

#include <fmt/format.h>

#include <array>

#include "buffers.h"
#include "constants.h"
#include "kbench/core/suggestion.h"

namespace kbench {
namespace {

std::string_view describe(NameTable::Kind kind) {
  constexpr std::array<std::string_view, 7> kDescriptions{
      "a built-in value", "a dim",   "a list of dims", "a tensor",
      "a scratch buffer", "a `let`", "a loop's index"};
  return kDescriptions.at(static_cast<std::size_t>(kind));
}

// Such as INT_MAX. A short all-capitals name is more likely a misspelt dim.
bool looks_like_standard_macro(const std::string& name) {
  const bool capitals = name.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
  return (capitals && name.find('_') != std::string::npos) || name == "INFINITY" || name == "NAN";
}

bool looks_like_builtin_type(const std::string& name) {
  return name == "void" || name == "true" || name == "false" || name.starts_with("hip") ||
         parse_element_type(name);
}

}  // namespace

NameTable::NameTable(const KernelFile& file, std::span<const Case> cases, const Defines& defines)
    : file_(file), defines_(defines) {
  for (const auto& builtin : builtin_values()) kinds_[builtin.first] = Kind::builtin;
  for (const Case& which : cases) {
    for (const Dim& dim : which.dims) {
      kinds_[dim.name] = std::holds_alternative<Shape>(dim.value) ? Kind::list : Kind::dim;
    }
  }
  for (const CaseTensor& input : cases.front().inputs) kinds_[input.name] = Kind::tensor;
  for (const CaseTensor& output : cases.front().outputs) kinds_[output.name] = Kind::tensor;
  for (const Pragma& pragma : file.pragmas) {
    if (const auto* let = pragma.as<LetPragma>()) declarations_.emplace(let->name, pragma.where);
    if (const auto* scratch = pragma.as<ScratchPragma>()) {
      declarations_.emplace(scratch->name, pragma.where);
    }
  }
}

void NameTable::declare(const std::string& name, Kind kind, const Location& where) {
  if (defines_.contains(name)) {
    throw InputError(where, fmt::format("'{}' is already a macro from `tune` or --define", name));
  }
  const auto [entry, added] = kinds_.emplace(name, kind);
  if (!added) {
    throw InputError(where, fmt::format("'{}' is already {}", name, describe(entry->second)));
  }
  if (kind != Kind::scratch && file_.names.constants.contains(name)) query(name, where, true);
}

void NameTable::use_value(const std::string& name, const Location& where) {
  const auto found = kinds_.find(name);
  if (found == kinds_.end()) {
    refuse_early_use(name, where);
    if (!name.starts_with("sizeof(") && !compiler_may_know(name)) unknown("name", name, where);
    query(name, where, false);
  } else if (is_buffer(name) || found->second == Kind::list) {
    throw InputError(where, fmt::format("'{0}' is {1}, not a number; use numel({0}) or size({0}, "
                                        "axis) for its size",
                                        name, describe(found->second)));
  } else if (file_.names.constants.contains(name) || defines_.contains(name)) {
    query(name, where, true);
  }
}

void NameTable::use_shape(const std::string& name, const Location& where) const {
  if (!has(name, Kind::list)) use_buffer(name, where);
}

void NameTable::use_buffer(const std::string& name, const Location& where) const {
  if (is_buffer(name)) return;
  if (kinds_.contains(name)) {
    throw InputError(where, fmt::format("'{}' is {}, not a tensor or a scratch buffer", name,
                                        describe(kinds_.at(name))));
  }
  refuse_early_use(name, where);
  unknown("tensor", name, where);
}

void NameTable::use_template_name(const std::string& name, const Location& where) {
  if (is_buffer(name) && !file_.names.constants.contains(name)) {
    throw InputError(where, fmt::format("'{0}' is a buffer; its element type is dtype({0})", name));
  }
  if (is_buffer(name)) return;
  if (kinds_.contains(name)) return use_value(name, where);
  refuse_early_use(name, where);
  if (!looks_like_builtin_type(name) && !compiler_may_know(name)) unknown("name", name, where);
}

void NameTable::use_kernel(const std::string& name, const Location& where) const {
  if (compiler_may_know(name)) return;
  const std::vector<std::string> known(file_.names.mentioned.begin(), file_.names.mentioned.end());
  throw InputError(where, fmt::format("the file has no kernel named '{}'{}", name,
                                      did_you_mean(unqualified(name), known)));
}

bool NameTable::is_buffer(const std::string& name) const {
  return has(name, Kind::tensor) || has(name, Kind::scratch);
}

PragmaNames NameTable::result() const {
  PragmaNames names{queries_, {file_.names.constants.begin(), file_.names.constants.end()}};
  for (const auto& entry : kinds_) names.suggestions.push_back(entry.first);
  for (const auto& entry : defines_) names.suggestions.push_back(entry.first);
  return names;
}

bool NameTable::has(const std::string& name, Kind kind) const {
  const auto found = kinds_.find(name);
  return found != kinds_.end() && found->second == kind;
}

bool NameTable::compiler_may_know(const std::string& name) const {
  return file_.names.pastes_tokens || file_.names.mentioned.contains(unqualified(name)) ||
         defines_.contains(name) || name.starts_with("std::") || name.starts_with('_') ||
         looks_like_standard_macro(name);
}

void NameTable::refuse_early_use(const std::string& name, const Location& where) const {
  if (const auto later = declarations_.find(name); later != declarations_.end()) {
    throw InputError(where, fmt::format("'{}' is used before it is declared, at {}", name,
                                        to_string(later->second)));
  }
}

void NameTable::unknown(std::string_view what, const std::string& name,
                        const Location& where) const {
  std::string hint = did_you_mean(name, result().suggestions);
  if (hint.empty()) {
    std::vector<std::string> of_task;
    for (const auto& [known, kind] : kinds_) {
      if (kind == Kind::dim || kind == Kind::list || kind == Kind::tensor) of_task.push_back(known);
    }
    hint = fmt::format("; the task has {}", fmt::join(of_task, ", "));
  }
  throw InputError(where, fmt::format("unknown {} '{}'{}", what, name, hint));
}

void NameTable::query(const std::string& name, const Location& where, bool may_be_absent) {
  if (queried_.insert(name).second) queries_.push_back({name, where, may_be_absent});
}

}  // namespace kbench
