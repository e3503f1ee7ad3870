// The mnemonics of the matrix instructions: MFMA on CDNA, and WMMA on RDNA.
#include <fmt/format.h>

#include "shape.h"

namespace kbench::emulator {
namespace matrix {

struct Types {
  std::string_view input;
  Element a, b;
  std::string_view output = "f32";
  Element d = Element::f32;
};

constexpr Types kF64{"f64", Element::f64, Element::f64, "f64", Element::f64};
constexpr Types kF32{"f32", Element::f32, Element::f32};
constexpr Types kXf32{"xf32", Element::xf32, Element::xf32};
constexpr Types kF16{"f16", Element::f16, Element::f16};
constexpr Types kBf16{"bf16", Element::bf16, Element::bf16};
constexpr Types kBf16By4{"bf16_1k", Element::bf16, Element::bf16};
constexpr Types kOnlyF16{"f16", Element::f16, Element::f16, "f16", Element::f16};
constexpr Types kOnlyBf16{"bf16", Element::bf16, Element::bf16, "bf16", Element::bf16};
constexpr Types kI8{"i8", Element::i8, Element::i8, "i32", Element::i32};
constexpr Types kIu8{"iu8", Element::u8, Element::u8, "i32", Element::i32};
constexpr Types kIu4{"iu4", Element::u4, Element::u4, "i32", Element::i32};
constexpr Types kF8F6F4{"f8f6f4", Element::f8f6f4, Element::f8f6f4};
constexpr std::array kByteFloats{
    Types{"fp8_fp8", Element::fp8, Element::fp8}, Types{"fp8_bf8", Element::fp8, Element::bf8},
    Types{"bf8_fp8", Element::bf8, Element::fp8}, Types{"bf8_bf8", Element::bf8, Element::bf8}};

void add_shape(Table& table, std::string_view family, const Types& types, int size, int depth,
               int blocks = 1) {
  std::string separator = blocks == 1 ? "_" : fmt::format("_{}b_", blocks);
  if (table.chip == Chip::gfx90a) separator.clear();
  const Shape shape{.size = static_cast<u8>(size),
                    .depth = static_cast<u8>(depth),
                    .blocks = static_cast<u8>(blocks),
                    .a = types.a,
                    .b = types.b,
                    .d = types.d,
                    .is_sparse = family == "smfmac" || family == "swmmac",
                    .is_scaled = family == "mfma_scale"};
  table.add(fmt::format("v_{}_{}_{}x{}x{}{}{}", family, types.output, size, size, depth, separator,
                        types.input),
            {nullptr, prepare_product, std::bit_cast<i64>(shape)});
}

// On CDNA, the shapes follow from how many elements of B each lane has.
void add_single(Table& table, const Types& types, int per_lane, std::string_view family = "mfma") {
  for (const int size : {16, 32}) add_shape(table, family, types, size, per_lane * 64 / size);
}

void add_blocked(Table& table, const Types& types, int per_lane) {
  for (const int size : {4, 16, 32}) add_shape(table, "mfma", types, size, per_lane, 64 / size);
}

void add_mfma(Table& table) {
  const auto add_both = [&](const Types& types, int per_lane) {
    add_single(table, types, per_lane);
    add_blocked(table, types, per_lane);
  };
  add_shape(table, "mfma", kF64, 16, 4);
  add_shape(table, "mfma", kF64, 4, 4, 4);
  add_both(kF32, 1);
  add_both(kF16, 4);
  if (table.chip == Chip::gfx90a) {
    add_both(kBf16, 2);
    add_both(kBf16By4, 4);
    add_both(kI8, 4);
    return;
  }
  add_both(kBf16, 4);
  add_blocked(table, kI8, 4);
  add_single(table, kXf32, 2);
  for (const Types& types : {kF16, kBf16}) {
    add_single(table, types, 8);
    for (const int per_lane : {8, 16}) add_single(table, types, per_lane, "smfmac");
  }
  for (const Types& types : kByteFloats) {
    add_single(table, types, 8);
    for (const int per_lane : {16, 32}) add_single(table, types, per_lane, "smfmac");
  }
  for (const int per_lane : {8, 16}) {
    add_single(table, kI8, per_lane);
    add_single(table, kI8, 2 * per_lane, "smfmac");
  }
  for (const char* family : {"mfma", "mfma_scale"}) add_single(table, kF8F6F4, 32, family);
}

void add_wmma(Table& table) {
  const auto add_both = [&](const Types& types, int depth) {
    add_shape(table, "wmma", types, 16, depth);
    if (table.chip == Chip::gfx12) add_shape(table, "swmmac", types, 16, 2 * depth);
  };
  for (const Types& types : {kF16, kBf16, kOnlyF16, kOnlyBf16, kIu8, kIu4}) add_both(types, 16);
  if (table.chip == Chip::gfx11) return;
  for (const Types& types : kByteFloats) add_both(types, 16);
  add_both(kIu4, 32);
}

}  // namespace matrix

void add_matrix(Table& table) {
  if (is_rdna(table.chip)) return matrix::add_wmma(table);
  matrix::add_mfma(table);
}

}  // namespace kbench::emulator
