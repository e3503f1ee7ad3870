#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <random>
#include <span>
#include <string>
#include <vector>

// Products of matrices as the ISA's manuals lay them out, from a lane and an element to a place.
namespace kbench::emulator::testing::products {

using u32 = std::uint32_t;

struct Format {
  int bits;
  int exponent_bits = 0;  // An integer has none.
  int bias = 0;
  bool is_unsigned = false;

  // Of a whole number that the format holds exactly.
  [[nodiscard]] std::uint64_t code(double value) const {
    if (exponent_bits == 0) return static_cast<std::uint64_t>(static_cast<std::int64_t>(value));
    if (value == 0) return 0;
    const int exponent = std::ilogb(value), places = bits - 1 - exponent_bits;
    const auto fraction =
        static_cast<std::uint64_t>(std::ldexp(std::ldexp(std::fabs(value), -exponent) - 1, places));
    return std::uint64_t{value < 0} << (bits - 1) |
           static_cast<std::uint64_t>(exponent + bias) << places | fraction;
  }

  void put(std::span<u32> words, int first_bit, double value) const {
    for (int i = 0, at = first_bit; i < bits; ++i, ++at) {
      words[at / 32] &= ~(1U << at % 32);
      words[at / 32] |= static_cast<u32>(code(value) >> i & 1) << at % 32;
    }
  }
};

constexpr Format kF64{64, 11, 1023}, kF32{32, 8, 127}, kF16{16, 5, 15}, kBf16{16, 8, 127};
constexpr Format kFp8{8, 4, 7}, kBf8{8, 5, 15}, kFp8Fnuz{8, 4, 8}, kBf8Fnuz{8, 5, 16};
constexpr Format kFp6{6, 2, 1}, kBf6{6, 3, 3}, kFp4{4, 2, 1};
constexpr Format kI32{32}, kI8{8}, kU8{8, 0, 0, true}, kI4{4}, kU4{4, 0, 0, true};

// One lane's operands. The kernel leaves D in `c`.
struct Registers {
  std::array<u32, 8> a, b;
  std::array<u32, 32> c;
  u32 x, y;  // A sparse matrix's indices, or the scales of A and B.
};

using PerLane = std::array<std::array<double, 32>, 64>;
struct Operands {
  PerLane a, b, c;
};

struct Product {
  std::string call;  // In terms of A, B, C, X and Y.
  int size, depth, blocks;
  Format a, b, d;
  std::function<void(Operands&)> modifiers = [](Operands&) {};
  int index_set = -1;  // Of a sparse product.
  int scale_byte_a = -1, scale_byte_b = -1;
  int first_bit_of_d = 0;
};

class Model {
 public:
  Model(const Product& product, const std::string& arch, int lanes, std::mt19937& random)
      : p_(product),
        is_gfx11_(arch == "gfx1100"),
        is_gfx12_(arch == "gfx1201"),
        lanes_(lanes),
        registers_(lanes) {
    for (int lane = 0; lane < lanes; ++lane) draw(lane, random);
  }

  [[nodiscard]] const std::vector<Registers>& before() const { return registers_; }

  [[nodiscard]] std::vector<Registers> after() const {
    Operands operands = operands_;
    p_.modifiers(operands);
    const Matrix a = matrix(operands.a, true), b = matrix(operands.b, false);
    std::vector<Registers> result = registers_;
    for (int lane = 0; lane < lanes_; ++lane) {
      for (int e = 0; e < outputs(); ++e) {
        const auto [block, row] = block_and_row(lane, e);
        double sum = operands.c[lane][e];
        for (int k = 0; k < p_.depth; ++k) {
          sum += a[block * p_.size + row][k] * b[block * p_.size + lane % p_.size][k];
        }
        p_.d.put(result[lane].c, bit_of_output(e), sum);
      }
    }
    return result;
  }

 private:
  using Matrix = std::vector<std::array<double, 128>>;  // Rows of A, or columns of B.

  [[nodiscard]] int outputs() const { return p_.size * p_.size * p_.blocks / lanes_; }
  [[nodiscard]] int bit_of_output(int e) const {
    return p_.first_bit_of_d + e * (is_gfx11_ ? 32 : p_.d.bits);
  }
  [[nodiscard]] int inputs(bool is_a) const {
    const int depth = is_a && p_.index_set >= 0 ? p_.depth / 2 : p_.depth;
    if (is_gfx11_) return depth;
    return std::max(depth * p_.size * p_.blocks / lanes_, is_gfx12_ ? 32 / p_.a.bits : 1);
  }

  void draw(int lane, std::mt19937& random) {
    const auto value = [&](const Format& format) -> double {
      const int range = 1 << std::min(format.bits, 20);
      if (format.is_unsigned) return std::uniform_int_distribution(0, range - 1)(random);
      const int most = format.exponent_bits == 0 ? range / 2 : p_.d.bits == 16 ? 2 : 4;
      return std::uniform_int_distribution(-most, most - 1)(random);
    };
    Registers& own = registers_[lane];
    own.c.fill(0x5a5a5a5a);
    const auto fill = [&](PerLane& values, const Format& format, auto& words, int count) {
      for (int e = 0; e < count; ++e) {
        values[lane][e] = is_gfx11_ && lane >= 16 ? values[lane % 16][e] : value(format);
        format.put(words, e * format.bits, values[lane][e]);
      }
    };
    fill(operands_.a, p_.a, own.a, inputs(true));
    fill(operands_.b, p_.b, own.b, inputs(false));
    for (int e = 0; e < outputs(); ++e) {
      p_.d.put(own.c, bit_of_output(e), operands_.c[lane][e] = value(p_.d));
    }
    for (int i = 0; i < 8; ++i) {  // Ascending pairs of indices.
      own.x = own.x << 4 | std::array{0x4U, 0x8U, 0xcU, 0x9U, 0xdU, 0xeU}[random() % 6];
    }
    if (p_.scale_byte_a < 0) return;
    for (u32* scales : {&own.x, &own.y}) *scales = 0x7e7e7e7e + (random() & 0x03030303);
  }

  // Past the depth, if that lane holds nothing.
  [[nodiscard]] int k_of(int lane, int e, bool is_a) const {
    const int count = inputs(is_a), bits = is_a ? p_.a.bits : p_.b.bits;
    if (is_gfx11_) return e;
    if (!is_gfx12_) {
      const int group = lane / (p_.size * p_.blocks);
      if (count * bits < 256) return group * count + e;
      return e / (count / 2) * (p_.depth / 2) + group * (count / 2) + e % (count / 2);
    }
    const int row = lane / 16 % 2, upper = lane / 32;
    if (bits == 16) {
      const int run = p_.index_set >= 0 && !is_a ? 8 : 4;
      return (e / run + upper) * 2 * run + row * run + e % run;
    }
    const int depth = is_a && p_.index_set >= 0 ? p_.depth / 2 : p_.depth;
    if (2 * count == depth) return lane / 16 * count + e;
    return (2 * row + upper) * count + e;
  }

  [[nodiscard]] Matrix matrix(const PerLane& values, bool is_a) const {
    const int rows = p_.size * p_.blocks, scale_byte = is_a ? p_.scale_byte_a : p_.scale_byte_b;
    Matrix result(rows);
    for (int lane = 0; lane < lanes_; ++lane) {
      for (int e = 0; e < inputs(is_a); ++e) {
        int k = k_of(lane, e, is_a);
        if (is_a && p_.index_set >= 0) {
          const u32 index = registers_[lane].x >> 2 * (p_.index_set * inputs(true) + e) & 3;
          k = k / 2 * 4 + static_cast<int>(index);
        }
        double& place = result[lane % rows][k] = values[lane][e];
        if (scale_byte < 0) continue;
        const Registers& holder = registers_[k / 32 * rows + lane % rows];
        const u32 exponent = (is_a ? holder.x : holder.y) >> 8 * scale_byte & 0xff;
        place = std::ldexp(place, static_cast<int>(exponent) - 127);
      }
    }
    return result;
  }

  [[nodiscard]] std::pair<int, int> block_and_row(int lane, int e) const {
    if (is_gfx11_) return {0, e * (lanes_ / 16) + lane / 16};
    if (is_gfx12_) return {0, lane / 16 % 2 * 8 + lane / 32 * 4 + e};
    if (p_.d.bits == 64) return {p_.size == 4 ? lane / 4 % 4 : 0, 4 * e + lane / 16};
    if (p_.size == 4) return {lane / 4, e};
    if (p_.size == 16) return {e / 4, lane / 16 * 4 + e % 4};
    return {e / 16, e / 4 % 4 * 8 + lane / 32 * 4 + e % 4};
  }

  Product p_;
  bool is_gfx11_, is_gfx12_;
  int lanes_;
  Operands operands_{};
  std::vector<Registers> registers_;
};

}  // namespace kbench::emulator::testing::products
