#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "entry_points.h"

// What the files of this folder share. A signal handler may call the first two.
namespace kbench::stand_in {

inline constexpr int kRecorderDescriptor = 3;

void send_bytes(std::string_view bytes);

struct LibraryOffset {
  int library;
  std::uintptr_t offset;
};
std::optional<LibraryOffset> find_in_libraries(const void* address);

// The sandbox can make no file, even in memory, since nothing would bound their number.
void reserve_library_files();

// From here on, a fault or a forbidden system call ends the process with a `faulted` request.
void report_faults(KbenchFaultPlace* place);

}  // namespace kbench::stand_in
