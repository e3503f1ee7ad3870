#pragma once

#include <span>

#include "kbench/kernel/split.h"

namespace kbench::build {

using ParameterNames = std::map<std::string, std::vector<std::string>>;

// Code that binds each extern "C" host function of a unit. Adds their parameters to `names`.
std::string launcher_bindings(const SourceOutline& unit, ParameterNames& names);

// Of the functions that the units bind themselves.
ParameterNames bound_parameter_names(std::span<const SplitSource> units);

}  // namespace kbench::build
