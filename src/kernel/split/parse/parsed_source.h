#pragma once

#include <set>

#include "branches.h"
#include "declaration.h"

namespace kbench::split {

// A source's declarations, with those in classes and in the macros that stand for declarations.
struct ParsedSource {
  explicit ParsedSource(std::string_view source);

  ScannedText text;
  Macros macros;
  Branches branches;
  CodeTokens code;
  std::vector<Declaration> declarations;  // A class comes before its members.
  std::set<const Macro*> declaring_macros;
};

}  // namespace kbench::split
