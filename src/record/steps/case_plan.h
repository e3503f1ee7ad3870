#pragma once

#include "call_record.h"

namespace kbench {

// Numbers the allocations as a plan's buffers, and sends what each call returned to the outputs.
// With `has_state`, the second call is kept even if it is like the first. Throws RecordingEnded.
CasePlan plan_of_record(CallRecord record, const Case& which, bool has_state);

}  // namespace kbench
