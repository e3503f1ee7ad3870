// Instructions that move values between the lanes of a wave.
#include <algorithm>
#include <span>

#include "wave/lanewise.h"

namespace kbench::emulator {
namespace cross_lane {

// What a lane gets from one that is inactive. The bits are those of op_sel: fi, then bound_ctrl.
constexpr i64 kFetchesInactive = 1, kElseZero = 2;

// `kinds` has a letter for each operand: v for a vector register, and s for anything else.
void expect_operands(const Instruction& instruction, std::string_view kinds) {
  const auto fits = [](char kind, const Operand& operand) {
    return operand.is_vector() == (kind == 'v') && !operand.neg && !operand.abs &&
           operand.part == Operand::Part::whole;
  };
  if (!std::ranges::equal(kinds, std::span(instruction.operands).first(instruction.operand_count),
                          fits)) {
    throw Unsupported("these operands");
  }
}

// Each of `lanes` takes the value of lane `source(lane)`.
template <class Source>
void gather(Wave& wave, int vgpr, const Lanes& from, u64 lanes, i64 inactive, Source source) {
  const u64 readable = (inactive & kFetchesInactive) != 0 ? wave.all_lanes() : wave.exec();
  Lanes values{};
  u64 found = 0;
  for (int lane = 0; lane < wave.size; ++lane) {
    const u32 other = source(static_cast<u32>(lane)) % kMostLanes;
    const u64 is_readable = readable >> other & 1;
    values[lane] = from[other] * static_cast<u32>(is_readable);
    found |= is_readable << lane;
  }
  wave.set_lanes(vgpr, values, (inactive & kElseZero) != 0 ? lanes : lanes & found);
}

const Lanes& vgpr(const Wave& wave, const Instruction& instruction, int operand) {
  return wave.v[instruction.operands[operand].index];
}

u64 chosen_lane(const Wave& wave, const Operand& operand) {
  return wave.scalar(operand, Number::u32) & static_cast<u64>(wave.size - 1);
}

void read_lane(Wave& wave, const Instruction& instruction) {
  const u64 lane = chosen_lane(wave, instruction.operands[2]);
  wave.set_scalar(instruction.operands[0], vgpr(wave, instruction, 1)[lane]);
}

void read_first_lane(Wave& wave, const Instruction& instruction) {
  const int lane = std::countr_zero(wave.exec()) % kMostLanes;  // 0 if none is active.
  wave.set_scalar(instruction.operands[0], vgpr(wave, instruction, 1)[lane]);
}

void write_lane(Wave& wave, const Instruction& instruction) {
  const auto& operands = instruction.operands;
  wave.v[operands[0].index][chosen_lane(wave, operands[2])] =
      static_cast<u32>(wave.scalar(operands[1], Number::u32));
}

// Adds the bits of one half of a mask that belong to lower lanes.
template <int FirstLane>
void count_below(const Formula::Arrays& arrays) {
  const auto* masks = static_cast<const u32*>(arrays.sources[0]);
  const auto* addends = static_cast<const u32*>(arrays.sources[1]);
  for (int lane = 0; lane < arrays.lanes; ++lane) {
    const u64 below = ((u64{1} << lane) - 1) >> FirstLane;
    static_cast<u32*>(arrays.result)[lane] = addends[lane] + std::popcount(masks[lane] & below);
  }
}

template <int FirstLane>
constexpr Formula kCountBelow{
    kWide<count_below<FirstLane>>, Number::u32, false, 2, {Number::u32, Number::u32}};

// `Across` is 16 to read from the neighbouring row.
template <u32 Across>
void permute_rows(Wave& wave, const Instruction& instruction) {
  const auto& operands = instruction.operands;
  const u64 low = static_cast<u32>(wave.scalar(operands[2], Number::u32));
  const u64 choices = low | wave.scalar(operands[3], Number::u32) << 32;
  const bool is_variable = operands[2].is_vector();
  gather(wave, operands[0].index, vgpr(wave, instruction, 1), wave.exec(), instruction.detail,
         [&](u32 lane) {
           const u32 choice = is_variable ? vgpr(wave, instruction, 2)[lane]
                                          : static_cast<u32>(choices >> (lane % 16 * 4));
           return ((lane & ~15U) ^ Across) | (choice & 15);
         });
}

void prepare_rows(Instruction& instruction, Syntax& syntax, const Isa&) {
  expect_operands(instruction, syntax.mnemonic.ends_with("_var_b32") ? "vvv" : "vvss");
  instruction.detail = syntax.bits("op_sel").value_or(0);
}

// In a wave of 32 there is no other half, and nothing is written.
void exchange_halves(Wave& wave, const Instruction& instruction) {
  gather(wave, instruction.operands[0].index, vgpr(wave, instruction, 1), wave.exec(),
         kFetchesInactive, [](u32 lane) { return lane ^ 32; });
}

// The odd groups of the first register change places with the even groups of the second.
template <u32 Group>
void swap_groups(Wave& wave, const Instruction& instruction) {
  constexpr u64 kEven = ~u64{0} / ((u64{1} << Group) + 1);
  const auto partner = [](u32 lane) { return lane ^ Group; };
  const Lanes first = vgpr(wave, instruction, 0);
  gather(wave, instruction.operands[0].index, vgpr(wave, instruction, 1), wave.exec() & ~kEven,
         instruction.detail, partner);
  gather(wave, instruction.operands[1].index, first, wave.exec() & kEven, instruction.detail,
         partner);
}

void prepare_swap(Instruction& instruction, Syntax& syntax, const Isa&) {
  expect_operands(instruction, "vv");
  instruction.detail = (syntax.number("fi").value_or(0) != 0 ? kFetchesInactive : 0) |
                       (syntax.number("bound_ctrl") ? kElseZero : 0);
}

// Which of 32 lanes a lane reads.
u32 swizzled(u32 pattern, u32 lane) {
  const u32 mask = pattern & 31;
  if (pattern >= 0xe000) {  // The order of a Fourier transform.
    u32 reversed = 0;
    for (int bit = 0; bit < 5; ++bit) reversed |= (lane >> bit & 1) << (4 - bit);
    return reversed >> std::popcount(mask) | (lane & mask);
  }
  if (pattern >= 0xc000) {
    const u32 steps = pattern >> 5;
    return (lane & mask) | (((pattern & 0x400) != 0 ? lane - steps : lane + steps) & ~mask);
  }
  if (pattern >= 0x8000) return (lane & ~3U) | (pattern >> (lane % 4 * 2) & 3);
  return ((lane & mask) | pattern >> 5) ^ pattern >> 10;
}

void swizzle(Wave& wave, const Instruction& instruction) {
  const auto pattern = static_cast<u32>(instruction.detail);
  gather(wave, instruction.operands[0].index, vgpr(wave, instruction, 1), wave.exec(), kElseZero,
         [=](u32 lane) { return (lane & 32) | (swizzled(pattern, lane & 31) & 31); });
}

// The lane that each lane's address names. On RDNA 3 each half of a wave of 64 keeps to itself.
auto addressed_lanes(const Wave& wave, const Instruction& instruction) {
  const u32 reach = wave.chip == Chip::gfx11 ? 31 : wave.size - 1;
  return [reach, offset = static_cast<u32>(instruction.detail),
          &addresses = vgpr(wave, instruction, 1)](u32 lane) {
    return (lane & ~reach) | ((addresses[lane] + offset) / 4 & reach);
  };
}

template <i64 Inactive>
void pull(Wave& wave, const Instruction& instruction) {
  gather(wave, instruction.operands[0].index, vgpr(wave, instruction, 2), wave.exec(), Inactive,
         addressed_lanes(wave, instruction));
}

// Of lanes that name the same one, the highest wins.
void push(Wave& wave, const Instruction& instruction) {
  const auto target = addressed_lanes(wave, instruction);
  Lanes values{};
  for (const int lane : LanesOf(wave.exec())) {
    values[target(lane)] = vgpr(wave, instruction, 2)[lane];
  }
  wave.set_lanes(instruction.operands[0].index, values, wave.exec());
}

// These use the wires of LDS, and so need a wait, but none of its memory.
void prepare_through_lds(Instruction& instruction, Syntax& syntax, const Isa&) {
  const bool is_swizzle = instruction.execute == swizzle;
  expect_operands(instruction, is_swizzle ? "vv" : "vvv");
  if (syntax.flag("gds")) throw Unsupported("gds");
  instruction.counter = Counter::lds;
  instruction.has_late_result = true;
  if (is_swizzle) {
    instruction.detail = static_cast<u16>(syntax.encoding);
    syntax.ignore_modifiers();
  } else {
    instruction.detail = syntax.number("offset").value_or(0);
  }
}

template <char... Kinds>
void expect(Instruction& instruction, Syntax&, const Isa&) {
  constexpr std::array kKinds{Kinds...};
  expect_operands(instruction, {kKinds.data(), kKinds.size()});
}

}  // namespace cross_lane

void add_lanes(Table& table) {
  using namespace cross_lane;
  table.add("v_readlane_b32", {read_lane, expect<'s', 'v', 's'>});
  table.add("v_readfirstlane_b32", {read_first_lane, expect<'s', 'v'>});
  table.add("v_writelane_b32", {write_lane, expect<'v', 's', 's'>});
  add(table, "v_mbcnt_lo_u32_b32", &kCountBelow<0>);
  add(table, "v_mbcnt_hi_u32_b32", &kCountBelow<32>);
  table.add("v_permlane16_b32 v_permlane16_var_b32", {permute_rows<0>, prepare_rows});
  table.add("v_permlanex16_b32 v_permlanex16_var_b32", {permute_rows<16>, prepare_rows});
  table.add("v_permlane64_b32", {exchange_halves, expect<'v', 'v'>});
  table.add("v_permlane16_swap_b32", {swap_groups<16>, prepare_swap});
  table.add("v_permlane32_swap_b32", {swap_groups<32>, prepare_swap});
  table.add("ds_swizzle_b32", {swizzle, prepare_through_lds});
  table.add("ds_permute_b32", {push, prepare_through_lds});
  table.add("ds_bpermute_b32", {pull<kElseZero>, prepare_through_lds});
  table.add("ds_bpermute_fi_b32", {pull<kFetchesInactive>, prepare_through_lds});
}

}  // namespace kbench::emulator
