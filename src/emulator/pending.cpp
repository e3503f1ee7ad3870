#include "code/table.h"

namespace kbench::emulator {
[[gnu::weak]] void add_scalar(Table&) {}
[[gnu::weak]] void add_integer(Table&) {}
[[gnu::weak]] void add_float(Table&) {}
[[gnu::weak]] void add_compare(Table&) {}
[[gnu::weak]] void add_conversions(Table&) {}
[[gnu::weak]] void add_packed(Table&) {}
[[gnu::weak]] void add_lanes(Table&) {}
[[gnu::weak]] void add_matrix(Table&) {}
[[gnu::weak]] void add_memory(Table&) {}
[[gnu::weak]] void add_lds(Table&) {}
}  // namespace kbench::emulator
