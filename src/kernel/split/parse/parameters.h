#pragma once

#include "declaration.h"

namespace kbench::split {

struct NamedParameter {
  std::string name;                        // Empty if it has none.
  const Token* name_goes_after = nullptr;  // If it has none, and could be given one.
  bool is_pack = false;
};

// Of the list that opens at `open`, looking through macros that stand for parameters.
std::vector<NamedParameter> read_parameters(const CodeTokens& code, std::size_t open,
                                            const Macros& macros);

// The same of a function, whose whole head may be a macro.
std::vector<NamedParameter> read_parameters(const Declaration& function, const Macros& macros);

}  // namespace kbench::split
