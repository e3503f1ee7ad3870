#pragma once

#include "call_record.h"

namespace kbench {

// For each output, the tensor that a call returned for it. Unset for one that the call has written
// where it lies.
using ReturnedOutputs = std::vector<std::optional<TensorPlace>>;

// A new tensor that stands for an output in place is copied there, by a step that this adds to the
// call. Throws RecordingEnded if what was returned does not fit the outputs.
ReturnedOutputs settle_returned(CallRecord& record, HostPhase phase, const Case& which);

}  // namespace kbench
