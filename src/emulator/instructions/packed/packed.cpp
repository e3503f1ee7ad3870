#include "packed.h"

namespace kbench::emulator {

void add_packed(Table& table) {
  packed::add_pairs(table);
  packed::add_mixed(table);
  packed::add_dots(table);
}

}  // namespace kbench::emulator
