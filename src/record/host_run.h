#pragma once

#include "libraries.h"

namespace kbench {

// Runs the candidate's host code for one case, in a fresh sandbox. Throws RecordingEnded, and
// MachineError.
CasePlan record_case(const RecordOrder& order, Libraries& libraries, const Case& which);

// The same for an unrun case, with one call and no plan: it names the kernels launched. So that a
// verdict stays quick, it gives up early, with `timeout` or `unsupported`.
std::set<std::string> check_case(const RecordOrder& order, Libraries& libraries, const Case& which);

}  // namespace kbench
