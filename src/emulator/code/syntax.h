#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "operand.h"

namespace kbench::emulator {

// The emulator lacks this form of an instruction. That matters only if a wave comes to it.
class Unsupported : public std::runtime_error {
 public:
  explicit Unsupported(const std::string& what = "") : std::runtime_error(what) {}
};

// One instruction as LLVM prints it: "v_add_f32_e64 v0, -|v1|, 1.0 clamp mul:2".
// Reading a modifier uses it up. One that is left over makes the instruction unsupported.
class Syntax {
 public:
  // Keeps views of the text. Throws Unsupported, as do the readers for a value of the wrong form.
  explicit Syntax(std::string_view text);

  std::string_view mnemonic;  // Without _e32, _e64, _dpp or _sdwa.
  std::vector<Operand> operands;
  std::uint64_t encoding = 0;  // The instruction's first eight bytes, or four.

  bool flag(std::string_view name);                             // clamp
  std::optional<std::string_view> word(std::string_view name);  // scope:SCOPE_DEV or vmcnt(0)
  std::optional<std::int64_t> number(std::string_view name);    // offset:-16 or vmcnt(0)
  std::vector<int> list(std::string_view name);                 // quad_perm:[1,0,3,2]; else empty
  std::optional<unsigned> bits(std::string_view name);          // op_sel:[0,1,1] is 0b110
  // For an instruction whose modifiers have no effect here, or are read from `encoding`.
  void ignore_modifiers() { modifiers_.clear(); }

  [[nodiscard]] bool has_modifiers() const { return !modifiers_.empty(); }

 private:
  struct Modifier {
    std::string_view name;
    std::string_view value;
  };
  std::vector<Modifier> modifiers_;
};

}  // namespace kbench::emulator
