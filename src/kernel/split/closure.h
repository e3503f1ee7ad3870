#pragma once

#include <functional>

#include "parse/parsed_source.h"

namespace kbench::split {

enum class Half { host, device };

// A member is kept only with its class. One that is `essential` makes its class so too.
enum class Need { never, if_named, always, essential };

// For each declaration, whether it is needed, or is named by one that is kept or by `other_code`.
std::vector<bool> kept_declarations(const ParsedSource& source,
                                    const std::function<Need(std::size_t)>& need_of, Half half,
                                    std::span<const Token> other_code);

}  // namespace kbench::split
