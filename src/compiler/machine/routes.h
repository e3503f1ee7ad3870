#pragma once

#include <optional>

#include "libraries.h"

// The order in which an AMD compile tries the routes. The supplied one is the quickest, so another
// is taken only for a sign that it is needed.
namespace kbench {

Route first_route(const CompileRequest& request, const ScannedText& source);

// A later route that may cure these errors, which came with these headers.
std::optional<Route> next_route(Route failed, const Headers& headers, const CompileRequest& request,
                                const ScannedText& source, const std::vector<Diagnostic>& errors);

// Throws MissingFeature if the code has HIP's barrier for a whole grid.
void check_for_grid_barrier(const CodeObject& code, const ScannedText& source);

}  // namespace kbench
