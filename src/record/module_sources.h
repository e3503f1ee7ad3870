#pragma once

#include "build/extension.h"
#include "kbench/record/record.h"
#include "steps/message_fields.h"

namespace kbench {

// The C++ that a module builds.
class ModuleSources {
 public:
  explicit ModuleSources(const RecordOrder& order) : order_(order), strings_{order.file.path} {}

  // From a `build` request. Throws InputError for what makes it a compile_error, and
  // RecordingEnded.
  ExtensionSource read(const Json& request);

  [[nodiscard]] const StringLines& strings() const { return strings_; }
  [[nodiscard]] Diagnostic traced(Diagnostic diagnostic) const;

 private:
  SourceUnit read_unit(const Json& source, const std::vector<std::string>& include_folders);

  const RecordOrder& order_;
  StringLines strings_;
};

}  // namespace kbench
