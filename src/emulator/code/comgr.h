#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kbench/core/error.h"

// LLVM's disassembler and reader of DWARF, through AMD's code object manager.
namespace kbench::emulator {

class Disassembler {
 public:
  struct Line {
    std::string text;
    std::uint64_t bytes = 0;
  };

  // `isa` is as "amdgcn-amd-amdhsa--gfx942". Keeps a view of the code. Throws MachineError.
  Disassembler(const std::string& isa, std::string_view code);
  Disassembler(const Disassembler&) = delete;
  Disassembler& operator=(const Disassembler&) = delete;
  ~Disassembler();  // NOLINT(bugprone-exception-escape, performance-trivially-destructible)

  // Four bytes that are no instruction read as ".long 0x...".
  [[nodiscard]] Line at(std::uint64_t offset) const;

 private:
  std::string_view code_;
  std::uint64_t handle_ = 0;
};

class Symbolizer {
 public:
  explicit Symbolizer(std::string_view object);
  Symbolizer(const Symbolizer&) = delete;
  Symbolizer& operator=(const Symbolizer&) = delete;
  ~Symbolizer();  // NOLINT(bugprone-exception-escape, performance-trivially-destructible)

  // An instruction's place, and then each place where that was inlined.
  [[nodiscard]] std::vector<Location> at(std::uint64_t address) const;

 private:
  std::uint64_t data_ = 0;
  std::uint64_t handle_ = 0;
};

}  // namespace kbench::emulator
