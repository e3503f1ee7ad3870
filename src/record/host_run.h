#pragma once

#include "libraries.h"

namespace kbench {

// Runs the candidate's host code for one case, in a fresh sandbox. Throws RecordingEnded, and
// MachineError.
CasePlan record_case(const RecordOrder& order, Libraries& libraries, const Case& which);

}  // namespace kbench
