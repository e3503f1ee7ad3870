#pragma once

#include "kbench/importer/importer.h"

namespace kbench {

struct ImportOrder {
  ImportSource source;
  std::filesystem::path folder;  // Where messages say that the task is.
  Options options;
  bool audit_each_input = false;
};

// Converts, proves and validates. It forks, and may start threads. Throws MachineError.
ImportOutcome import_one(const ImportOrder& order, const std::filesystem::path& python_server,
                         const std::filesystem::path& work_folder);

void refuse_import(ImportOutcome& outcome, std::string reason, const std::string& cause);

// In its message and warnings.
void replace_path(ImportOutcome& outcome, const std::string& from, const std::string& to);

}  // namespace kbench
