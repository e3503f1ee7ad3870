#include <fmt/format.h>

#include <bit>
#include <functional>
#include <random>

#include "wave_sizes.h"

namespace kbench::emulator::testing::cross_lane {

using u32 = std::uint32_t;
using u64 = std::uint64_t;

// Runs lines of assembly that make %0 from %1 and %2, with all lanes and with some.
class Lanes : public OnWaves {
 protected:
  Lanes() {
    std::mt19937 random(7);
    for (auto* values : {&x, &y, &old}) std::ranges::generate(*values, std::ref(random));
  }

  void expect(const std::string& text, std::function<u32(int lane)> value) {
    lines_.emplace_back(text, std::move(value));
  }

  void check() {
    std::string source = R"(
      __global__ void k(unsigned* xs, unsigned* ys, unsigned* olds, unsigned* out, size_t active) {
        unsigned lane = threadIdx.x, x = xs[lane], y = ys[lane], old = olds[lane], d;
        asm volatile("" : "+v"(x), "+v"(y));)";
    for (const auto& line : lines_) {
      source += fmt::format(R"(
        d = old;
        if (active >> lane & 1) asm volatile("{}" : "+&v"(d) : "v"(x), "v"(y) : "s20", "s21", "v20");
        out[lane] = d, out += 64;)",
                            line.first);
    }
    Rig rig(arch, source + "}", {"k"}, options());
    for (const u64 mask : {~u64{0}, u64{0x6d3a'7e59'b5c9'6bd4}}) {
      active = mask;
      std::vector<u32> out(lines_.size() * 64);
      rig.run("k", 1, lanes, x, y, old, out, active);
      auto got = out.begin();
      for (const auto& [text, value] : lines_) {
        std::vector<u32> wanted(lanes);
        for (int i = 0; i < lanes; ++i) wanted[i] = is_active(i) ? value(i) : old[i];
        EXPECT_EQ(std::vector(got, got + lanes), wanted) << text << " with " << std::hex << mask;
        got += 64;
      }
    }
  }

  [[nodiscard]] bool is_active(int lane) const { return lane >= 0 && (active >> lane & 1) != 0; }
  [[nodiscard]] u32 x_or(int lane, u32 otherwise) const {
    return is_active(lane) ? x[lane] : otherwise;
  }

  std::vector<u32> x = std::vector<u32>(64), y = x, old = x;
  u64 active = 0;

 private:
  std::vector<std::pair<std::string, std::function<u32(int)>>> lines_;
};

using Source = std::function<int(int lane)>;  // Negative where there is none.

TEST_P(Lanes, ReadWriteCountAndPermute) {
  expect("v_readlane_b32 s20, %1, 5 \\n v_mov_b32 %0, s20", [&](int) { return x[5]; });
  expect("s_mov_b32 s21, 99 \\n v_readlane_b32 s20, %1, s21 \\n v_mov_b32 %0, s20",
         [&](int) { return x[99 % lanes]; });
  expect("v_readfirstlane_b32 s20, %1 \\n v_mov_b32 %0, s20",
         [&](int) { return x[std::countr_zero(active)]; });
  expect("v_writelane_b32 %0, 42, 6", [&](int i) { return i == 6 ? 42 : old[i]; });
  // Lane 5 is written even when it is inactive.
  expect("v_writelane_b32 v20, 43, 5 \\n v_readlane_b32 s20, v20, 5 \\n v_mov_b32 %0, s20",
         [](int) { return 43; });
  const auto ones_below = [](u32 word, int end) {
    u32 count = 0;
    for (int bit = 0; bit < std::min(end, 32); ++bit) count += word >> bit & 1;
    return count;
  };
  expect("v_mbcnt_lo_u32_b32 %0, %1, %2", [&](int i) { return ones_below(x[i], i) + y[i]; });
  expect("v_mbcnt_hi_u32_b32 %0, %1, 3", [&](int i) { return ones_below(x[i], i - 32) + 3; });

  const std::string wait = "\\n s_waitcnt lgkmcnt(0)";
  const auto addressed = [&](int i) {
    const int reach = arch == "gfx1100" ? 32 : lanes;
    return i / reach * reach + static_cast<int>((y[i] + 12) / 4 % reach);
  };
  expect("ds_bpermute_b32 %0, %2, %1 offset:12" + wait,
         [&](int i) { return x_or(addressed(i), 0); });
  expect("ds_permute_b32 %0, %2, %1 offset:12" + wait, [&](int i) {
    int sender = lanes - 1;
    while (sender >= 0 && !(is_active(sender) && addressed(sender) == i)) --sender;
    return x_or(sender, 0);
  });
  const auto swizzle = [&](const std::string& pattern, const Source& source) {
    expect("ds_swizzle_b32 %0, %1 offset:" + pattern + wait,
           [&, source](int i) { return x_or(i / 32 * 32 + source(i % 32), 0); });
  };
  swizzle("0", [](int) { return 0; });
  swizzle("swizzle(SWAP,4)", [](int i) { return i ^ 4; });
  swizzle("swizzle(REVERSE,8)", [](int i) { return i / 8 * 8 + 7 - i % 8; });
  swizzle("swizzle(BROADCAST,16,6)", [](int i) { return i / 16 * 16 + 6; });
  swizzle("swizzle(QUAD_PERM,1,2,3,0)", [](int i) { return i / 4 * 4 + (i + 1) % 4; });
  swizzle("0xc060", [](int i) { return (i + 3) % 32; });
  swizzle("0xc438", [](int i) { return i / 8 * 8 + (i + 7) % 8; });
  swizzle("0xe018", [](int i) { return i / 8 * 8 + std::array{0, 4, 2, 6, 1, 5, 3, 7}[i % 8]; });

  if (is_rdna) {
    const std::string choices = "s_mov_b32 s20, 0xa9876543 \\n s_mov_b32 s21, 0x210fedcb \\n";
    const auto turned = [](int i) { return i / 16 * 16 + (i + 3) % 16; };
    expect(choices + "v_permlane16_b32 %0, %1, s20, s21",
           [=, this](int i) { return x_or(turned(i), old[i]); });
    expect(choices + "v_permlanex16_b32 %0, %1, s20, s21 op_sel:[0,1]",
           [=, this](int i) { return x_or(turned(i ^ 16), 0); });
    expect(choices + "v_permlanex16_b32 %0, %1, s20, s21 op_sel:[1,0]",
           [=, this](int i) { return x[turned(i ^ 16)]; });
    expect("v_permlane64_b32 %0, %1", [&](int i) { return lanes == 64 ? x[i ^ 32] : old[i]; });
  }
  if (arch == "gfx1201") {
    expect("v_permlane16_var_b32 %0, %1, %2",
           [&](int i) { return x_or(i / 16 * 16 + static_cast<int>(y[i] % 16), old[i]); });
    expect("v_permlanex16_var_b32 %0, %1, %2 op_sel:[1,0]",
           [&](int i) { return x[((i ^ 16) & 48) + y[i] % 16]; });
  }
  if (arch == "gfx950") {
    for (const int group : {16, 32}) {
      const auto swap = [=](const char* operands) {
        return fmt::format("v_mov_b32 v20, %1 \\n v_permlane{}_swap_b32 {}", group, operands);
      };
      expect(swap("%0, v20"),
             [=, this](int i) { return i / group % 2 == 1 ? x_or(i - group, old[i]) : old[i]; });
      expect(swap("v20, %0 bound_ctrl:1"),
             [=, this](int i) { return i / group % 2 == 0 ? x_or(i + group, 0) : old[i]; });
    }
  }
  check();
}

TEST_P(Lanes, TakeTheFirstSourceFromAnotherLaneWithDpp) {
  std::map<std::string, Source> controls{
      {"quad_perm:[2,0,3,3]",
       [](int i) {
         return i / 4 * 4 + std::array{2, 0, 3, 3}[i % 4];
       }},
      {"row_shl:3", [](int i) { return i % 16 < 13 ? i + 3 : -1; }},
      {"row_shr:5", [](int i) { return i % 16 >= 5 ? i - 5 : -1; }},
      {"row_ror:2", [](int i) { return i % 16 >= 2 ? i - 2 : i + 14; }},
      {"row_mirror", [](int i) { return i ^ 15; }},
      {"row_half_mirror", [](int i) { return i ^ 7; }},
      {is_rdna ? "row_share:9" : "row_newbcast:9", [](int i) { return i / 16 * 16 + 9; }}};
  if (is_rdna) {
    controls["row_xmask:6"] = [](int i) { return i ^ 6; };
    expect("v_mov_b32_dpp %0, %1 dpp8:[3,4,5,6,7,0,1,2]",
           [&](int i) { return x_or(i / 8 * 8 + (i + 3) % 8, 0); });
    expect("v_mov_b32_dpp %0, %1 dpp8:[7,6,5,4,3,2,1,0] fi:1", [&](int i) { return x[i ^ 7]; });
    expect("v_mov_b32_dpp %0, %1 row_shr:1 fi:1",
           [&](int i) { return i % 16 > 0 ? x[i - 1] : old[i]; });
    expect("v_add3_u32_e64_dpp %0, %1, %2, %2 row_xmask:1 bound_ctrl:1",
           [&](int i) { return x_or(i ^ 1, 0) + 2 * y[i]; });
  } else {
    controls["wave_shl:1"] = [](int i) { return i < 63 ? i + 1 : -1; };
    controls["wave_shr:1"] = [](int i) { return i - 1; };
    controls["wave_rol:1"] = [](int i) { return (i + 1) % 64; };
    controls["wave_ror:1"] = [](int i) { return (i + 63) % 64; };
    controls["row_bcast:15"] = [](int i) { return i / 16 * 16 - 1; };
    controls["row_bcast:31"] = [](int i) { return i >= 32 ? 31 : -1; };
  }
  for (const auto& [control, source] : controls) {
    expect("v_mov_b32_dpp %0, %1 " + control,
           [this, from = source](int i) { return x_or(from(i), old[i]); });
    expect("v_xor_b32_dpp %0, %1, %2 " + control + " row_mask:0xe bank_mask:0xb bound_ctrl:1",
           [this, from = source](int i) {
             return i < 16 || i % 16 / 4 == 2 ? old[i] : x_or(from(i), 0) ^ y[i];
           });
  }
  expect("v_mov_b32 %0, %1 \\n v_xor_b32_dpp %0, %0, %0 row_mirror",
         [&](int i) { return x[i] ^ x_or(i ^ 15, 0); });
  expect("v_cvt_f32_ubyte0 %0, %1 \\n v_sub_f32_dpp %0, -|%0|, %0 row_mirror bound_ctrl:1",
         [&](int i) {
           return std::bit_cast<u32>(-static_cast<float>(x_or(i ^ 15, 0) % 256) -
                                     static_cast<float>(x[i] % 256));
         });
  check();
}

using NewestLanes = Lanes;

TEST_P(NewestLanes, FetchFromInactiveOnes) {
  expect("ds_bpermute_fi_b32 %0, %2, %1 \\n s_wait_dscnt 0",
         [&](int i) { return x[y[i] / 4 % lanes]; });
  check();
}

using Sdwa = Lanes;

TEST_P(Sdwa, SelectPartsOfRegistersWithSdwa) {
  struct Part {
    const char* name;
    int shift, bits;
  };
  for (const Part part : {Part{"BYTE_0", 0, 8}, Part{"BYTE_1", 8, 8}, Part{"BYTE_2", 16, 8},
                          Part{"BYTE_3", 24, 8}, Part{"WORD_0", 0, 16}, Part{"WORD_1", 16, 16}}) {
    const u32 mask = (1U << part.bits) - 1, sign = 1U << (part.bits - 1);
    const auto in = [=](u32 word) { return word >> part.shift & mask; };
    const auto extended = [=](u32 value) { return ((value & mask) ^ sign) - sign; };
    expect(fmt::format("v_add_u32_sdwa %0, %1, sext(%2) src0_sel:{0} src1_sel:{0}", part.name),
           [=, this](int i) { return in(x[i]) + extended(in(y[i])); });
    const std::string to = fmt::format("v_xor_b32_sdwa %0, %1, %2 dst_sel:{} ", part.name);
    const auto placed = [=, this](int i) { return ((x[i] ^ y[i]) & mask) << part.shift; };
    expect(to + "dst_unused:UNUSED_PAD", placed);
    expect(to + "dst_unused:UNUSED_SEXT",
           [=, this](int i) { return extended(x[i] ^ y[i]) << part.shift; });
    expect(to + "dst_unused:UNUSED_PRESERVE",
           [=, this](int i) { return placed(i) | (old[i] & ~(mask << part.shift)); });
  }
  expect("s_mov_b32 s20, 0x3e004200 \\n v_cvt_f32_f16_sdwa %0, -s20 src0_sel:WORD_1",
         [](int) { return std::bit_cast<u32>(-1.5F); });
  expect(
      "v_cmp_lt_u32_sdwa s[20:21], %1, %2 src0_sel:BYTE_1 src1_sel:BYTE_3 \\n"
      "v_cndmask_b32 %0, 0, 1, s[20:21]",
      [&](int i) -> u32 { return x[i] / 256 % 256 < y[i] >> 24; });
  check();
}

INSTANTIATE_TEST_SUITE_P(Cdna, Lanes, cdna_waves(), ::testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Rdna, Lanes, rdna_waves(), ::testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Rocm7, Lanes, rocm7_waves(), ::testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Rocm7, NewestLanes, ::testing::Values(Waves{"gfx1201", 32}),
                         ::testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Cdna, Sdwa, cdna_waves(), ::testing::PrintToStringParamName());

}  // namespace kbench::emulator::testing::cross_lane
