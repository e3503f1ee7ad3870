#include "assembly.h"

#include <algorithm>

#include "kbench/kernel/scanner.h"
#include "rewrite.h"
#include "text.h"

namespace kbench::host {
namespace {

// Removes and returns what comes before the first of `separators`.
std::string_view take_field(std::string_view& text, std::string_view separators = " \t,") {
  const std::string_view field = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(text.find_first_not_of(separators, field.size()), text.size()));
  return field;
}

}  // namespace

AssemblyListing::AssemblyListing(std::string_view text) {
  code_.reserve(text.size());
  while (!text.empty()) {
    const std::string_view line = take_field(text, "\n");
    const bool keep = line.starts_with('\t') ? read_statement(line.substr(1))
                      : line.ends_with(':')  ? read_label(line.substr(0, line.size() - 1))
                                             : true;
    if (keep) code_.append(line).push_back('\n');
  }
}

bool AssemblyListing::read_label(std::string_view label) {
  if (label.starts_with(".L")) return true;
  symbol_ = label;
  if (section_.starts_with(".data") || section_.starts_with(".bss")) variables_.push_back(label);
  if (section_.starts_with(".tdata")) initialized_.emplace_back(label);
  if (!section_.starts_with(".tbss")) return true;
  const bool is_guard = label.starts_with("_ZGV") || label == "__tls_guard";
  thread_locals_.push_back(
      {std::string(label), 0, !is_guard && alignment_ != kDynamicReferenceAlignment});
  alignment_ = 0;
  return false;
}

bool AssemblyListing::read_statement(std::string_view statement) {
  if (statement.starts_with(kKernelMark)) {
    definitions_[symbol_].max_threads = leading_number(statement.substr(kKernelMark.size()));
  }
  if (statement.starts_with(kMayWaitMark)) definitions_[symbol_].may_wait = true;

  const std::string_view operation = take_field(statement);
  if (operation == ".section") {
    section_ = take_field(statement);
    runs_at_load_ |= section_.starts_with(".init_array") || section_.starts_with(".fini_array");
  } else if (operation == ".text" || operation == ".data" || operation == ".bss") {
    section_ = operation;
  } else if (operation == ".align" && section_.starts_with(".tbss")) {
    alignment_ = leading_number<std::size_t>(statement);
    return false;
  } else if (operation == ".zero" && section_.starts_with(".tbss") && !thread_locals_.empty()) {
    thread_locals_.back().bytes += leading_number<std::size_t>(statement);
    return false;
  } else if (operation == ".comm") {
    variables_.push_back(take_field(statement));
  } else if (operation == ".file") {
    const std::size_t number = leading_number<std::size_t>(take_field(statement));
    files_[number] = statement;
  } else if (operation == ".loc") {
    read_place(statement);
  } else if (operation == ".set") {
    const std::string_view alias = take_field(statement);
    definitions_[alias].uses.insert(statement);
  } else if (!section_.starts_with(".debug") &&
             (operation == ".quad" || !operation.starts_with('.'))) {
    read_uses(statement);
  }
  return true;
}

void AssemblyListing::read_place(std::string_view operands) {
  const std::string_view file = files_[leading_number<std::size_t>(take_field(operands))];
  if (file == string_literal(kPreludeName)) return;
  place_ = {file, leading_number(operands)};
  const bool initializes = symbol_.starts_with("_GLOBAL__sub_") ||
                           symbol_.find("__static_initialization") != std::string_view::npos;
  if (initializes && initializer_.line == 0) initializer_ = place_;
}

void AssemblyListing::read_uses(std::string_view operands) {
  while (!operands.empty()) {
    const std::string_view word = take_field(operands, " \t,()+-*@");
    if (word.empty() || !Token{word}.is_name() || word[0] == '$') continue;
    definitions_[symbol_].uses.insert(word);
    first_uses_.try_emplace(word, place_);
  }
}

std::optional<Location> AssemblyListing::static_initializer() const {
  if (!runs_at_load_) return std::nullopt;
  return Location{literal_content(initializer_.file), initializer_.line};
}

Reach AssemblyListing::reach(std::string_view function) const {
  Reach reach;
  for (std::vector<std::string_view> pending{function}; !pending.empty();) {
    const std::string_view symbol = pending.back();
    pending.pop_back();
    const auto found = definitions_.find(symbol);
    if (!reach.symbols.insert(symbol).second || found == definitions_.end()) continue;
    const Definition& definition = found->second;
    if (!reach.max_threads) reach.max_threads = definition.max_threads;
    reach.may_wait |= definition.may_wait;
    pending.insert(pending.end(), definition.uses.begin(), definition.uses.end());
  }
  return reach;
}

Location AssemblyListing::first_use(std::string_view symbol) const {
  const auto found = first_uses_.find(symbol);
  if (found == first_uses_.end()) return {};
  return {literal_content(found->second.file), found->second.line};
}

}  // namespace kbench::host
