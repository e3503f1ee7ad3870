#pragma once

#include "kbench/session/options.h"
#include "kbench/session/session.h"

namespace kbench {

// Answers each line of standard input with one line of JSON, until the input ends. The options are
// the requests' defaults.
void serve_requests(Session& session, const Options& defaults, const Listener& listener,
                    const std::function<void(std::string_view line)>& send);

}  // namespace kbench
