#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "kbench/kernel/scanner.h"

namespace kbench {

// Whether the compiler reads a line, as far as the text alone tells.
enum class Reach { never, unknown, behind_guard, surely };

bool opens_conditional(const LogicalLine& line);
bool is_alternative(const LogicalLine& line);  // #else or #elif.

// Of the branch that an #if, #elif or #else starts, by its own condition: `#if 0` is never read.
Reach reach_of_condition(const LogicalLine& line);

// The X of `#ifndef X` or `#if !defined(X)`.
std::string_view undefined_macro(const LogicalLine& line);

// Follows the #if directives of a file and its includes. Their text must outlive this.
class Conditionals {
 public:
  // To be given every line in turn. `file_guard` is the macro that guards the whole of `file`.
  void read(const ScannedText& file, const LogicalLine& line, std::string_view file_guard = "");

  [[nodiscard]] Reach reach() const { return open_.empty() ? Reach::surely : open_.back().reach; }

 private:
  struct Open {
    Reach rest;  // Of what the branches so far have left.
    Reach reach = Reach::never;
  };
  void enter_branch(Reach condition);
  [[nodiscard]] Reach reach_of_opening(const ScannedText& file, const LogicalLine& line,
                                       std::string_view file_guard) const;

  std::vector<Open> open_;
  std::set<std::string_view> defined_;
  std::set<std::string_view> maybe_defined_;
};

}  // namespace kbench
