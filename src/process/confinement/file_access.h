#pragma once

namespace kbench {

// Leaves this process able to read ordinary files, but no device and nothing of another process.
// False if the kernel has no Landlock. Throws MachineError.
bool allow_only_ordinary_files();

}  // namespace kbench
