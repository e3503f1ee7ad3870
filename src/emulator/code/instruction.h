#pragma once

#include <any>
#include <array>
#include <cstdint>

#include "operand.h"

namespace kbench::emulator {

class Wave;
struct Instruction;
struct Formula;

using Execute = void (*)(Wave&, const Instruction&);

// What s_waitcnt counts. `flat` counts as both `load` and `lds`, and `flat_store` likewise.
enum class Counter : std::uint8_t { load, store, lds, scalar, flat, flat_store, none };

// What an instruction does to the flow of control or to memory, for finding loops that poll.
enum class Role : std::uint8_t { computes, loads, stores, updates, branches, meets, leaves };

// Which other waves an access is coherent with: sc0 and sc1, glc, or scope:.
enum class Scope : std::uint8_t { wave, block, device };

// Data-parallel primitives: the first source comes from another lane.
struct Dpp {
  std::array<std::int8_t, 64> from{};         // -1 where there is no such lane.
  std::uint64_t enabled = ~std::uint64_t{0};  // By row_mask and bank_mask.
  bool reads_zero = false;                    // bound_ctrl: else such a lane is not written.
  bool reads_inactive = false;                // fi
};

struct Instruction {
  Execute execute = nullptr;
  // As the text has them, the result first, and then those that the mnemonic implies.
  std::array<Operand, 7> operands;
  std::uint8_t operand_count = 0;

  Role role = Role::computes;
  Counter counter = Counter::none;
  bool has_late_result = false;  // operands[0] is written by memory, and needs a wait.
  Scope scope = Scope::wave;
  bool only_tests = false;  // It writes no operand, as s_cmp_eq_u32.
  bool polls = false;       // It waits in a loop for another wave's write.

  const Formula* formula = nullptr;  // For an operation on each lane.
  std::int64_t detail = 0;           // The row's own number, or what its `prepare` makes of it.
  std::any details;                  // For a family that needs more.

  std::uint32_t address = 0;  // In the code object.
  std::uint32_t bytes = 0;
  const Instruction* target = nullptr;  // Of a branch.

  // Throws Unsupported if there is no room.
  void append(const Operand& operand);
  void insert(int position, const Operand& operand);

  template <class Details>
  [[nodiscard]] const Details& get() const {
    return *std::any_cast<Details>(&details);
  }
};

}  // namespace kbench::emulator
