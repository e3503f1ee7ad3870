#pragma once

#include "kbench/importer/importer.h"
#include "proof.h"

namespace kbench {

struct Conversion {
  std::string reason;  // Empty if the task was written.
  std::string message;
  std::vector<std::string> warnings;
  std::vector<ProofCase> proofs;
  double seconds = 0;
};

// Runs the Python package in helper/ on a problem, in a sandbox of that PythonServer's. Writes the
// task to `folder`/task, and the proof's tensors beside it. Throws MachineError if Python or
// PyTorch is missing.
Conversion convert_problem(const std::filesystem::path& server, const std::filesystem::path& file,
                           const std::filesystem::path& folder, const Options& options);

}  // namespace kbench
