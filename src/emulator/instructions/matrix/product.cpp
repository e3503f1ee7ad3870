// Carries out a matrix instruction. Like hardware, it takes no notice of EXEC.
#include <span>

#include "plan.h"
#include "wave/lanewise.h"
#include "wave/narrow_floats.h"

namespace kbench::emulator::matrix {

template <class Real>
using Unpacked = std::array<Real, std::size_t{kMostPerLane} * kMostLanes>;

// Plainly a multiple of 32, so that a loop needs no scalar remainder.
int lanes_of(const Wave& wave) { return wave.size & ~31; }

template <class Real>
void unpack_element(const Fragment& fragment, const u32* __restrict low, const u32* __restrict high,
                    int shift, int lanes, Real* __restrict into) {
  const auto each = [&](auto value_in) {
    for (int lane = 0; lane < lanes; ++lane) into[lane] = static_cast<Real>(value_in(lane));
  };
  const auto pair = [&](int lane) { return low[lane] | u64{high[lane]} << 32; };
  switch (fragment.element) {
    case Element::f16:
      return each([&](int lane) -> float { return from_word<Half>(low[lane] >> shift); });
    case Element::bf16:
      return each([&](int lane) -> float { return from_word<BFloat16>(low[lane] >> shift); });
    case Element::xf32:
      return each([&](int lane) { return from_word<float>(low[lane] & ~0x1fffU); });
    case Element::f32:
      return each([&](int lane) { return from_word<float>(low[lane]); });
    case Element::i32:
      return each([&](int lane) { return from_word<i32>(low[lane]); });
    case Element::f64:
      return each([&](int lane) { return from_word<double>(pair(lane)); });
    default:
      return each([&](int lane) { return (*fragment.values)[pair(lane) >> shift & 0xff]; });
  }
}

// A constant for C stands for every element.
std::array<Lanes, 2> spread(const Wave& wave, const Operand& operand, Element element) {
  constexpr std::array kNumbers{Number::f16, Number::bf16, Number::f32,
                                Number::f32, Number::i32,  Number::f64};
  const u64 bits =
      wave.scalar(operand, kNumbers.at(static_cast<int>(element) - static_cast<int>(Element::f16)));
  std::array<Lanes, 2> words;
  words[0].fill(static_cast<u32>(bits));
  words[1].fill(static_cast<u32>(bits >> 32));
  return words;
}

template <class Real>
void flush(const Fragment& fragment, Unpacked<Real>& values) {
  if (fragment.flushes_below == 0) return;
  const Real least = fragment.flushes_below;
  for (int i = 0; i < fragment.per_lane * kMostLanes; ++i) {
    values[i] = std::fabs(values[i]) < least ? 0 : values[i];
  }
}

template <class Real>
void unpack(const Wave& wave, const Operand& operand, const Fragment& fragment,
            Unpacked<Real>& values) {
  std::array<Lanes, 2> constant;
  if (!operand.is_vector()) constant = spread(wave, operand, fragment.element);
  for (int element = 0; element < fragment.per_lane; ++element) {
    const int bit = operand.is_vector() ? fragment.first_bit + element * fragment.stride : 0;
    const Lanes* words = operand.is_vector() ? &wave.v[operand.index + bit / 32] : constant.data();
    Real* into = &values[std::size_t{kMostLanes} * element];
    unpack_element(fragment, words[0].data(), words[1].data(), bit % 32, lanes_of(wave), into);
    if (!fragment.abs && !fragment.neg[element % 2]) continue;
    for (Real& value : std::span(into, wave.size)) {
      if (fragment.abs) value = std::fabs(value);
      if (fragment.neg[element % 2]) value = -value;
    }
  }
  flush(fragment, values);
}

// NaN comes from inputs whose copies differ. It becomes the integer that is least likely to pass.
u32 integer_of(double sum, bool saturates) {
  if (std::isnan(sum)) return 0x80000001;
  return static_cast<u32>(static_cast<i64>(saturates ? std::clamp(sum, -0x1p31, 0x1p31 - 1) : sum));
}

template <class Real>
void pack(Wave& wave, int vgpr, const Plan& plan, const Real* __restrict values) {
  const int lanes = lanes_of(wave);
  for (int element = 0; element < plan.d.per_lane; ++element, values += kMostLanes) {
    const int bit = plan.d.first_bit + element * plan.d.stride;
    const auto put = [&](int at, u32 mask, auto word_of) {
      u32* __restrict words = wave.v[vgpr + at / 32].data();
      for (int lane = 0; lane < lanes; ++lane) {
        words[lane] = (words[lane] & ~(mask << at % 32)) | word_of(values[lane]) << at % 32;
      }
    };
    if (plan.d.element == Element::f32) {
      put(bit & ~31, ~0U, [](Real value) { return to_word(static_cast<float>(value)); });
    } else if constexpr (std::is_same_v<Real, float>) {
      if (plan.d.element == Element::f16) {
        put(bit, 0xffff, [](float value) { return to_word(Half(value)); });
      } else {
        put(bit, 0xffff, [](float value) { return to_word(BFloat16(value)); });
      }
    } else if (plan.d.element == Element::i32) {
      put(bit, ~0U, [&](double value) { return integer_of(value, plan.saturates); });
    } else {
      put(bit, ~0U, [](double value) { return static_cast<u32>(to_word(value)); });
      put(bit + 32, ~0U, [](double value) { return static_cast<u32>(to_word(value) >> 32); });
    }
  }
}

// RDNA 3 needs the same A and B in every 16 lanes, and does not say which copy it reads.
template <class Real>
void spoil_unequal_copies(const Wave& wave, const Fragment& fragment, Unpacked<Real>& values) {
  for (int element = 0; element < fragment.per_lane; ++element) {
    Real* __restrict first = &values[std::size_t{kMostLanes} * element];
    for (int copy = 16; copy < wave.size; copy += 16) {
      std::array<Real, 16> other;
      std::copy_n(first + copy, other.size(), other.begin());
      for (int lane = 0; lane < 16; ++lane) {
        first[lane] = first[lane] == other[lane] ? first[lane] : Real{NAN};
      }
    }
  }
}

// blgp chooses which 16 lanes each 16 take their B from.
template <class Real>
void regroup(const Plan& plan, Unpacked<Real>& values) {
  constexpr std::array kSources{0x3210, 0x1010, 0x3232, 0x0321, 0x0000, 0x1111, 0x2222, 0x3333};
  for (int element = 0; element < plan.b.per_lane; ++element) {
    Real* lanes = &values[std::size_t{kMostLanes} * element];
    std::array<Real, kMostLanes> old;
    std::copy_n(lanes, kMostLanes, old.begin());
    for (int lane = 0; lane < kMostLanes; ++lane) {
      lanes[lane] = old[(kSources[plan.lane_pattern] >> (lane / 16 * 4) & 3) * 16 + lane % 16];
    }
  }
}

void scale(const Wave& wave, const Operand& operand, const Shape& shape, const Fragment& fragment,
           Unpacked<double>& values) {
  Lanes spare;
  const Lanes& exponents = wave.lanes(operand, Number::f32, spare);
  for (int k = 0; k < shape.depth; ++k) {
    for (int i = 0; i < shape.size; ++i) {
      values[fragment.strips[k] + i] *=
          decode_e8m0(exponents[k / 32 * shape.size + i] >> fragment.scale_bit);
    }
  }
}

template <class Real>
struct Strips {
  Real* values;
  const u16* starts;

  Real* operator[](int strip) const { return values + starts[strip]; }
};

// A tile that is small enough to stay in the host's registers.
template <int Rows, int Columns, class Real>
void multiply_tile(Strips<Real> a, Strips<Real> b, Strips<Real> d, int depth, int group) {
  const int step = group == 0 ? depth : group;
  for (int first = 0; first < depth; first += step) {
    std::array<std::array<Real, Columns>, Rows> sums;
#pragma GCC unroll 4
    for (int i = 0; i < Rows; ++i) {
      for (int j = 0; j < Columns; ++j) {
        const Real old = d[i][j];
        sums[i][j] = group == 0 ? old : 0;
      }
    }
    for (int k = first; k < first + step; ++k) {
#pragma GCC unroll 4
      for (int i = 0; i < Rows; ++i) {
        for (int j = 0; j < Columns; ++j) sums[i][j] = std::fma(a[k][i], b[k][j], sums[i][j]);
      }
    }
#pragma GCC unroll 4
    for (int i = 0; i < Rows; ++i) {
      Real* row = d[i];
      for (int j = 0; j < Columns; ++j) row[j] = group == 0 ? sums[i][j] : row[j] + sums[i][j];
    }
  }
}

template <class Real>
constexpr int kTileColumns = 64 / sizeof(Real);

template <int Columns, class Real>
void multiply_dense(const Plan& plan, Real* a, Real* b, Real* d) {
  const int size = plan.shape.size, depth = plan.shape.depth;
  for (int block = 0, strip = 0; block < plan.shape.blocks; ++block, strip += depth) {
    for (int i = 0; i < size; i += 4) {
      for (int j = 0; j < size; j += Columns) {
        kWide<multiply_tile<4, Columns, Real>>(
            {a + i, &plan.a.strips[strip]}, {b + j, &plan.b.strips[strip]},
            {d + j, &plan.d.strips[block * size + i]}, depth, plan.group);
      }
    }
  }
}

// Each element of A has an index of two bits, in its own lane, which picks one of four rows of B.
template <class Real>
void multiply_sparse(const Plan& plan, const Lanes& indices, Real* a, Real* b, Real* d) {
  const int depth = plan.shape.depth_of_a();
  for (int i = 0; i < plan.shape.size; ++i) {
    std::array<u16, kMostStrips> picked{};
    for (int k = 0; k < depth; ++k) {
      const int at = plan.a.strips[k] + i;
      const u32 index = indices[at % kMostLanes] >> (plan.first_index_bit + at / kMostLanes * 2);
      picked[k] = plan.b.strips[k / 2 * 4 + index % 4];
    }
    for (int j = 0; j < plan.shape.size; j += kTileColumns<Real>) {
      kWide<multiply_tile<1, kTileColumns<Real>, Real>>(
          {a + i, plan.a.strips.data()}, {b + j, picked.data()}, {d + j, &plan.d.strips[i]}, depth,
          plan.group);
    }
  }
}

template <class Real>
void multiply(Wave& wave, const Instruction& instruction) {
  const auto& plan = instruction.get<Plan>();
  const auto& operands = instruction.operands;
  alignas(64) Unpacked<Real> a, b, d;
  kWide<unpack<Real>>(wave, operands[1], plan.a, a);
  kWide<unpack<Real>>(wave, operands[2], plan.b, b);
  kWide<unpack<Real>>(wave, operands[plan.shape.is_sparse ? 0 : 3], plan.d, d);
  if (wave.chip == Chip::gfx11) {
    spoil_unequal_copies(wave, plan.a, a);
    spoil_unequal_copies(wave, plan.b, b);
  }
  if (plan.lane_pattern != 0) regroup(plan, b);
  if constexpr (std::is_same_v<Real, double>) {
    if (plan.shape.is_scaled) {
      scale(wave, operands[4], plan.shape, plan.a, a);
      scale(wave, operands[5], plan.shape, plan.b, b);
    }
  }
  if (plan.shape.is_sparse) {
    multiply_sparse(plan, wave.v[operands[3].index], a.data(), b.data(), d.data());
  } else if (plan.shape.size == 4) {
    multiply_dense<4>(plan, a.data(), b.data(), d.data());
  } else {
    multiply_dense<kTileColumns<Real>>(plan, a.data(), b.data(), d.data());
  }
  flush(plan.d, d);
  kWide<pack<Real>>(wave, operands[0].index, plan, d.data());
}

void multiply_floats(Wave& wave, const Instruction& instruction) {
  multiply<float>(wave, instruction);
}

void multiply_doubles(Wave& wave, const Instruction& instruction) {
  multiply<double>(wave, instruction);
}

}  // namespace kbench::emulator::matrix
