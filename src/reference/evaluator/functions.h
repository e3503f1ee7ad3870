#pragma once

#include <map>

#include "evaluator/run.h"

namespace kbench::python {

using Defaults = std::map<std::string, Object>;

// What a `def` or a `lambda` gives. The function's syntax must outlive it.
CallablePtr make_function(const Function& function, Defaults defaults,
                          std::shared_ptr<Scope> outer);

}  // namespace kbench::python
