#pragma once

#include <cstddef>
#include <string_view>

// A tool or library that cannot write a file fails as if its input were at fault. These tell the
// two apart.
namespace kbench {

// Throws MachineError if `ulimit -f` forbids a file of this size, even one in memory.
void require_file_size(std::size_t bytes);

// Throws MachineError unless the temporary folder can take a file of this size now.
void require_temporary_room(std::size_t bytes);

// Whether a tool's log says that it could not write. A source's own errors may quote anything, and
// do not count.
bool tells_of_failed_write(std::string_view log);

}  // namespace kbench
