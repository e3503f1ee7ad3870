#pragma once

#include "kbench/record/record.h"
#include "steps/message_fields.h"

namespace kbench {

using ParameterNames = std::map<std::string, std::vector<std::string>>;

// The call that the user or the task states for this form, as evaluate_call() gives it.
std::optional<Json> stated_call(const RecordOrder& order, const Case& which);

// The call of an extension or a launcher, as evaluate_call() would give it. `functions` are those
// of the `load` command. Throws RecordingEnded if none can be called.
Json entry_call(const RecordOrder& order, const Case& which, const Json& functions,
                const ParameterNames& parameter_names);

}  // namespace kbench
