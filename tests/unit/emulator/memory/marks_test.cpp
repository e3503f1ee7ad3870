#include <gtest/gtest.h>

#include "code/decode.h"

namespace kbench::emulator::testing::marks {
namespace {

Instruction decoded(Chip chip, std::string_view text) {
  std::vector<Instruction> all;
  decode(text, 0, {chip, is_rdna(chip) ? 32 : 64}, all);
  return all.at(0);
}

TEST(MemoryMarks, SayWhatToWaitForAndWhoSeesIt) {
  using enum Chip;
  struct Row {
    Chip chip;
    const char* text;
    Counter counter;
    Scope scope;
    bool has_result;
  };
  const Scope wave = Scope::wave, block = Scope::block, device = Scope::device;
  const Counter load = Counter::load, store = Counter::store;
  for (const Row& row : std::vector<Row>{
           {gfx90a, "global_load_dword v0, v[2:3], off glc", load, device, true},
           {gfx90a, "global_load_dword v0, v[2:3], off glc slc", load, wave, true},
           {gfx90a, "buffer_load_dword v1, s[4:7], 0 offen lds", load, wave, false},
           {gfx942, "global_load_dword v0, v[2:3], off sc0", load, block, true},
           {gfx942, "global_store_dword v[2:3], v0, off sc1", load, device, false},
           {gfx942, "buffer_atomic_add v0, off, s[4:7], 0 sc0", load, device, true},
           {gfx942, "flat_store_dword v[2:3], v0 nt", Counter::flat, wave, false},
           {gfx942, "s_load_dword s0, s[2:3], 0x4 glc", Counter::scalar, device, true},
           {gfx942, "ds_add_f64 v0, v[2:3]", Counter::lds, wave, false},
           {gfx11, "global_atomic_add_u32 v[2:3], v0, off", store, device, false},
           {gfx11, "flat_atomic_add_u32 v0, v[2:3], v0 glc", Counter::flat, device, true},
           {gfx11, "flat_store_b8 v[2:3], v0 dlc", Counter::flat_store, wave, false},
           {gfx12, "scratch_store_b32 off, v0, s1 scope:SCOPE_SE", store, block, false},
           {gfx12, "global_load_b32 v0, v1, s[2:3] scope:SCOPE_SYS", load, device, true},
           {gfx12, "buffer_atomic_or_b32 v0, off, s[4:7], null th:TH_ATOMIC_NT", store, wave,
            false},
       }) {
    const Instruction instruction = decoded(row.chip, row.text);
    EXPECT_EQ(instruction.counter, row.counter) << row.text;
    EXPECT_EQ(instruction.scope, row.scope) << row.text;
    EXPECT_EQ(instruction.has_late_result, row.has_result) << row.text;
  }
}

TEST(MemoryMarks, FormsThatAreNotModelledAreRefused) {
  for (const char* text :
       {"ds_add_u32 v0, v1 gds", "buffer_load_dword v[0:1], off, s[4:7], 0 tfe",
        "buffer_load_format_x v0, off, s[4:7], 0", "global_load_dword s0, v[2:3], off",
        "global_store_dword v[2:3], off", "s_scratch_load_dword s0, s[2:3], 0x0"}) {
    EXPECT_TRUE(decoded(Chip::gfx942, text).details.type() == typeid(Unsupported)) << text;
  }
}

}  // namespace
}  // namespace kbench::emulator::testing::marks
