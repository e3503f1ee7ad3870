#pragma once

#include "build/extension.h"
#include "kbench/record/record.h"
#include "steps/message_fields.h"

namespace kbench {

// The C++ that a module builds. What is in its strings is compiled under made-up file names, so
// that equal text shares the cache, and is traced back to the module's own lines afterwards.
class ModuleSources {
 public:
  explicit ModuleSources(const RecordOrder& order) : order_(order) {}

  // From a `build` request. Throws InputError for what makes it a compile_error, and
  // RecordingEnded.
  ExtensionSource read(const Json& request);

  [[nodiscard]] Location traced(const Location& where) const;
  [[nodiscard]] Diagnostic traced(Diagnostic diagnostic) const;
  [[nodiscard]] std::string traced(const std::string& message) const;

 private:
  SourceUnit read_unit(const Json& source, const std::vector<std::string>& include_folders);

  const RecordOrder& order_;
  std::map<std::string, std::vector<int>> lines_;  // The module's, by made-up name.
};

}  // namespace kbench
