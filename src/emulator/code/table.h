#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "chip.h"
#include "instruction.h"
#include "syntax.h"

namespace kbench::emulator {

struct Isa {
  Chip chip = Chip::gfx942;
  int wave_size = 64;
};

// Runs once, when the code is loaded, on an instruction that has its operands and its row's fields.
// It reads the modifiers, checks the kinds of operands, and may change `execute`.
// Throws Unsupported.
using Prepare = void (*)(Instruction&, Syntax&, const Isa&);

struct Meaning {
  Execute execute = nullptr;
  Prepare prepare = nullptr;
  std::int64_t detail = 0;
  const Formula* formula = nullptr;
};

// What each mnemonic means on one chip. A row for a mnemonic that the chip lacks does no harm.
class Table {
 public:
  static const Table& of(Chip chip);

  const Chip chip;

  // `names` are mnemonics with spaces between. Throws std::logic_error if one has a row already.
  void add(std::string_view names, const Meaning& meaning);
  // Null if there is none.
  [[nodiscard]] const Meaning* find(std::string_view mnemonic) const;

 private:
  explicit Table(Chip of_chip);

  std::unordered_map<std::string, Meaning> rows_;
};

// The families, each in its own file below instructions/.
void add_control(Table& table);
void add_scalar(Table& table);
void add_integer(Table& table);
void add_float(Table& table);
void add_compare(Table& table);
void add_conversions(Table& table);
void add_packed(Table& table);
void add_lanes(Table& table);
void add_matrix(Table& table);
void add_memory(Table& table);
void add_lds(Table& table);
void add_indexing(Table& table);

}  // namespace kbench::emulator
