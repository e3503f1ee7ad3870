#pragma once

#include "kbench/session/options.h"
#include "kbench/session/session.h"

namespace kbench {

// Asks whether each task can tell right from wrong, and whether its own kernel passes, in each of
// its types. Gives one result a task, each to `in_order` as well.
std::vector<Result> validate_tasks(const Options& options, const Listener& listener,
                                   const ResultSink& in_order);

}  // namespace kbench
