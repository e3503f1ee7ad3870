#pragma once

#include <map>
#include <string>
#include <vector>

#include "kbench/compiler/compiler.h"
#include "kbench/kernel/declarations.h"
#include "kbench/kernel/scanner.h"

namespace kbench {

using TokenEdits = std::map<std::size_t, std::string>;  // By index among the source's tokens.

// Lines keep their numbers.
std::string with_edits(const ScannedText& source, const TokenEdits& edits);

// Whether the error is that two declarations of one name do not go together.
bool is_clash(const Diagnostic& error);

// A request that a compiler has refused. Both arguments must outlive this.
struct Draft {
  Draft(const CompileRequest& refused, const std::vector<Diagnostic>& diagnostics);

  // Whether the place is on a line of the tokens from `first` to `last`.
  [[nodiscard]] bool covers(std::size_t first, std::size_t last, const Location& where) const;
  // Whether such an error, or one of its notes, is at the declaration's head.
  [[nodiscard]] bool has_error_at(const DeclaredName& declared,
                                  bool (*is_wanted)(const Diagnostic&)) const;
  [[nodiscard]] bool is_in_host_function(const Location& where) const;

  const CompileRequest& request;
  ScannedText source;
  std::vector<DeclaredName> declarations;
  // Each error's place, and those of its notes.
  std::vector<std::pair<const Diagnostic*, Location>> errors;
};

}  // namespace kbench
