#include <fmt/format.h>

#include <bit>
#include <deque>
#include <sstream>

#include "matrix_model.h"
#include "wave_sizes.h"

namespace kbench::emulator::testing::products {

// An operand becomes whatever type the builtin takes.
constexpr std::string_view kPrelude = R"(
  template <int N> using Words = unsigned __attribute__((ext_vector_type(N)));
  struct Registers { unsigned a[8], b[8], c[32], x, y; };
  struct Any {
    const unsigned* words;
    template <class T> __device__ operator T() const {
      T value;
      __builtin_memcpy(&value, words, sizeof value);
      return value;
    }
  };
  template <short N> struct Every {
    template <class T> __device__ operator T() const { return T{} + N; }
  };
  #define A Any{r->a}
  #define B Any{r->b}
  #define C Any{r->c}
  #define X r->x
  #define Y r->y
  #define RUN(...) { auto d = __VA_ARGS__; __builtin_memcpy(r->c, &d, sizeof d); r += blockDim.x; }
  #define ASM(text, in, out, n, m) ({ \
    Words<m> d = C; Words<n> a = A, b = B; \
    asm(text : "+&" out(d) : in(a), in(b)); d; })
  __global__ void k(Registers* r) {
    r += threadIdx.x;
)";

class Products : public OnWaves {
 protected:
  // The shape is read from the builtin's name.
  Product& add(const std::string& builtin, const std::string& arguments, Format a, Format b,
               Format d, int blocks = 1) {
    Product product{
        fmt::format("__builtin_amdgcn_{}({})", builtin, arguments), 0, 0, blocks, a, b, d};
    char times = 0;
    std::istringstream(builtin.substr(builtin.rfind('_', builtin.find('x')) + 1)) >> product.size >>
        times >> product.size >> times >> product.depth;
    return products.emplace_back(product);
  }

  void each_byte_float(const std::function<void(const std::string&, Format, Format)>& use) const {
    const std::map<std::string, Format> formats{{"fp8", arch == "gfx942" ? kFp8Fnuz : kFp8},
                                                {"bf8", arch == "gfx942" ? kBf8Fnuz : kBf8}};
    for (const auto& [a_name, a] : formats) {
      for (const auto& [b_name, b] : formats) use(fmt::format("_{}_{}", a_name, b_name), a, b);
    }
  }

  std::vector<Registers> run(std::vector<Registers> registers) {
    std::string source(kPrelude);
    for (const Product& product : products) source += "RUN(" + product.call + ")\n";
    Rig(arch, source + "}", {"k"}, options()).run("k", 1, lanes, registers);
    return registers;
  }

  void check() {
    std::mt19937 random(11);
    std::vector<Registers> before, wanted;
    for (const Product& product : products) {
      const Model model(product, arch, lanes, random);
      std::ranges::copy(model.before(), std::back_inserter(before));
      std::ranges::copy(model.after(), std::back_inserter(wanted));
    }
    const std::vector<Registers> got = run(before);
    for (std::size_t i = 0; i < got.size(); ++i) {
      EXPECT_EQ(got[i].c, wanted[i].c) << products[i / lanes].call << " in lane " << i % lanes;
      if (got[i].c != wanted[i].c) i |= lanes - 1;  // One lane is enough to tell of a product.
    }
  }

  std::deque<Product> products;
};

auto constant_c(double value) {
  return [=](Operands& operands) {
    for (auto& lane : operands.c) lane.fill(value);
  };
}

void move_lanes(PerLane& values, const std::function<int(int)>& source) {
  const PerLane old = values;
  for (int lane = 0; lane < 64; ++lane) values[lane] = old[source(lane)];
}

void change(PerLane& values, const std::function<double(double value, int element)>& changed) {
  for (auto& lane : values) {
    for (int e = 0; e < 32; ++e) lane[e] = changed(lane[e], e);
  }
}

class Mfma : public Products {
 protected:
  static constexpr const char* kPlain = "A, B, C, 0, 0, 0";

  // The 32 by 32 shape of that depth, and the 16 by 16 one of twice the depth.
  void add_pair(const std::string& prefix, int depth, const std::string& suffix, Format a,
                Format b) {
    const bool is_sparse = prefix == "smfmac";
    const bool is_integer = a.exponent_bits == 0;
    for (const int size : {32, 16}) {
      const int set = size == 16 && depth * a.bits == 256;
      Product& product = add(fmt::format("{0}_{1}32_{2}x{2}x{3}{4}", prefix, is_integer ? 'i' : 'f',
                                         size, depth * 32 / size, suffix),
                             is_sparse ? fmt::format("A, B, C, X, 0, {}", set) : kPlain, a, b,
                             is_integer ? kI32 : kF32);
      if (is_sparse) product.index_set = set;
    }
  }

  void add_blocks(int depth, const std::string& suffix, Format input) {
    const bool is_integer = input.exponent_bits == 0;
    for (const int size : {32, 16, 4}) {
      add(fmt::format("mfma_{0}32_{1}x{1}x{2}{3}", is_integer ? 'i' : 'f', size, depth, suffix),
          kPlain, input, input, is_integer ? kI32 : kF32, 64 / size);
    }
  }

  void add_gfx950() {
    add_pair("mfma", 16, "_f16", kF16, kF16);
    add_pair("mfma", 16, "_bf16", kBf16, kBf16);
    add_pair("mfma", 32, "_i8", kI8, kI8);
    add_pair("smfmac", 32, "_f16", kF16, kF16);
    add_pair("smfmac", 32, "_bf16", kBf16, kBf16);
    add_pair("smfmac", 64, "_i8", kI8, kI8);
    each_byte_float([&](auto& name, Format a, Format b) { add_pair("smfmac", 64, name, a, b); });
    constexpr std::array kFormats{kFp8, kBf8, kFp6, kBf6, kFp4};
    for (const char* name : {"mfma_scale_f32_16x16x128_f8f6f4", "mfma_scale_f32_32x32x64_f8f6f4"}) {
      for (int a = 0; a < 5; ++a) {
        const int b = (a + 1) % 5;
        add(name, fmt::format("A, B, C, {}, {}, 0, 0, 0, 0", a, b), kFormats[a], kFormats[b], kF32);
        Product& scaled =
            add(name, fmt::format("A, B, C, {}, {}, {}, X, {}, Y", b, a, a % 4, b % 4), kFormats[b],
                kFormats[a], kF32);
        scaled.scale_byte_a = a % 4;
        scaled.scale_byte_b = b % 4;
      }
    }
  }
};

TEST_P(Mfma, MultipliesInEveryShape) {
  add("mfma_f64_16x16x4f64", kPlain, kF64, kF64, kF64);
  add("mfma_f64_4x4x4f64", kPlain, kF64, kF64, kF64, 4);
  add_blocks(1, "f32", kF32);
  add_blocks(4, "f16", kF16);
  add_blocks(4, "bf16_1k", kBf16);
  add_blocks(4, "i8", kI8);
  add_pair("mfma", 2, "f32", kF32, kF32);
  add_pair("mfma", 8, "f16", kF16, kF16);
  add_pair("mfma", 8, "bf16_1k", kBf16, kBf16);
  if (arch == "gfx90a") {
    add_blocks(2, "bf16", kBf16);
    add_pair("mfma", 4, "bf16", kBf16, kBf16);
    add_pair("mfma", 8, "i8", kI8, kI8);
  } else {
    add_pair("mfma", 16, "_i8", kI8, kI8);
    add_pair("smfmac", 16, "_f16", kF16, kF16);
    add_pair("smfmac", 16, "_bf16", kBf16, kBf16);
    add_pair("smfmac", 32, "_i8", kI8, kI8);
    each_byte_float([&](auto& name, Format a, Format b) {
      add_pair("mfma", 16, name, a, b);
      add_pair("smfmac", 32, name, a, b);
    });
  }
  if (arch == "gfx942") add_pair("mfma", 4, "_xf32", kF32, kF32);
  if (arch == "gfx950") add_gfx950();
  check();
}

TEST_P(Mfma, BroadcastsNegatesAndTakesConstants) {
  const std::array<std::function<int(int)>, 7> patterns{
      [](int i) { return i % 32; },        [](int i) { return i % 32 + 32; },
      [](int i) { return (i + 16) % 64; }, [](int i) { return i % 16; },
      [](int i) { return i % 16 + 16; },   [](int i) { return i % 16 + 32; },
      [](int i) { return i % 16 + 48; }};
  for (int blgp = 1; blgp < 8; ++blgp) {
    add("mfma_f32_32x32x2f32", fmt::format("A, B, C, 0, 0, {}", blgp), kF32, kF32, kF32).modifiers =
        [&, blgp](Operands& o) { move_lanes(o.b, patterns[blgp - 1]); };
  }
  add("mfma_f32_32x32x1f32", "A, B, C, 1, 1, 0", kF32, kF32, kF32, 2).modifiers = [](Operands& o) {
    move_lanes(o.a, [](int i) { return i % 32 + 32; });
  };
  add("mfma_f32_4x4x4f16", "A, B, C, 2, 3, 3", kF16, kF16, kF32, 16).modifiers = [&](Operands& o) {
    move_lanes(o.a, [](int i) { return i / 16 * 16 + 12 + i % 4; });
    move_lanes(o.b, patterns[2]);
  };
  add("mfma_f32_16x16x4f32", "A, B, Every<2>{}, 0, 0, 0", kF32, kF32, kF32).modifiers =
      constant_c(2);
  add("mfma_i32_4x4x4i8", "A, B, Every<-3>{}, 0, 0, 0", kI8, kI8, kI32, 16).modifiers =
      constant_c(-3);
  add("mfma_f64_4x4x4f64", "A, B, Every<-4>{}, 0, 0, 0", kF64, kF64, kF64, 4).modifiers =
      constant_c(-4);
  for (const char* files : {R"("a", "v")", R"("v", "a")"}) {
    products.push_back(
        {fmt::format(R"(ASM("v_mfma_f32_16x16x16f16 %0, %1, %2, %0", {}, 2, 4))", files), 16, 16, 1,
         kF16, kF16, kF32});
  }
  if (arch != "gfx90a") {
    add("mfma_f64_16x16x4f64", "A, B, C, 0, 0, 5", kF64, kF64, kF64).modifiers = [](Operands& o) {
      for (PerLane* negated : {&o.a, &o.c}) change(*negated, [](double x, int) { return -x; });
    };
    add("smfmac_f32_16x16x32_f16", "A, B, C, X, 0, 3", kF16, kF16, kF32).index_set = 3;
    add("smfmac_f32_16x16x32_f16", "A, B, C, X, 1, 3", kF16, kF16, kF32).index_set = 0;
  }
  check();
}

TEST_P(Mfma, RoundsAsItsChipDoes) {
  std::vector<Registers> registers;
  std::vector<float> wanted;
  // Only the first 16 lanes, and so the first few products, have anything in A and B.
  const auto expect = [&](const char* builtin, Registers first, float c, float d) {
    add(builtin, kPlain, kF32, kF32, kF32);
    for (int lane = 0; lane < lanes; ++lane) {
      registers.push_back(lane < 16 ? first : Registers{});
      registers.back().c.fill(std::bit_cast<u32>(c));
    }
    wanted.push_back(d);
  };
  constexpr u32 kJustOverOne = 0x3f800800;  // 1 + 2^-12
  expect("mfma_f32_16x16x4f32", {{kJustOverOne}, {kJustOverOne}}, -1, 0x1p-11F + 0x1p-24F);
  // Added one at a time, each of four ones would be lost.
  constexpr u32 kOnes = 0x3c003c00;
  expect("mfma_f32_16x16x16f16", {{kOnes, kOnes}, {kOnes, kOnes}}, 0x1p24F, 0x1p24F + 4);
  expect("mfma_f32_16x16x16f16", {{0x0200}, {kOnes}}, 0, arch == "gfx90a" ? 0 : 0x1p-15F);
  if (arch == "gfx942") {
    expect("mfma_f32_16x16x8_xf32", {{0x3f803fff}, {0x3f800000}}, 0, 1 + 0x1p-10F);
  }
  const std::vector<Registers> got = run(registers);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    EXPECT_EQ(std::bit_cast<float>(got[i * lanes].c[0]), wanted[i]) << i;
  }
}

class Wmma : public Products {
 protected:
  Product& add_dense(const std::string& name, const std::string& arguments, Format a, Format b,
                     Format d) {
    return add(fmt::format("wmma_{}_w{}{}", name, lanes, is_gfx12 ? "_gfx12" : ""), arguments, a, b,
               d);
  }

  // The compiler makes an index_key of the shift.
  void add_sparse(const std::string& name, const std::string& arguments, Format a, Format b,
                  Format d) {
    if (!is_gfx12) return;
    const int set = a.bits > 4 ? 1 : 0;
    add(fmt::format("swmmac_{}_w{}", name, lanes),
        fmt::format(fmt::runtime(arguments), fmt::format("X >> {}", set * 512 / lanes)), a, b, d)
        .index_set = set;
  }

  const bool is_gfx12 = arch == "gfx1201";
};

TEST_P(Wmma, MultipliesInEveryShape) {
  for (const auto& [name, format] : std::map<std::string, Format>{{"f16", kF16}, {"bf16", kBf16}}) {
    add_dense("f32_16x16x16_" + name, "A, B, C", format, format, kF32);
    add_sparse("f32_16x16x32_" + name, "A, B, C, {}", format, format, kF32);
    add_sparse(fmt::format("{0}_16x16x32_{0}", name), "A, B, C, {}", format, format, format);
    const std::string narrow = fmt::format("{0}_16x16x16_{0}", name);
    if (is_gfx12) {
      add_dense(narrow, "A, B, C", format, format, format);
      continue;
    }
    for (const int half : {0, 1}) {
      add_dense(narrow + "_tied", fmt::format("A, B, C, {}", half), format, format, format)
          .first_bit_of_d = 16 * half;
    }
  }
  add_dense("i32_16x16x16_iu8", "true, A, false, B, C, false", kI8, kU8, kI32);
  add_dense("i32_16x16x16_iu4", "false, A, true, B, C, true", kU4, kI4, kI32);
  add_sparse("i32_16x16x32_iu8", "false, A, true, B, C, {}, false", kU8, kI8, kI32);
  add_sparse("i32_16x16x32_iu4", "true, A, true, B, C, {}, false", kI4, kI4, kI32);
  add_sparse("i32_16x16x64_iu4", "true, A, false, B, C, {}, true", kI4, kU4, kI32);
  if (is_gfx12) {
    add_dense("i32_16x16x32_iu4", "true, A, true, B, C, false", kI4, kI4, kI32);
    add_dense("f16_16x16x16_f16", "A, B, Every<2>{}", kF16, kF16, kF16).modifiers = constant_c(2);
    each_byte_float([&](const std::string& name, Format a, Format b) {
      add_dense("f32_16x16x16" + name, "A, B, C", a, b, kF32);
      add_sparse("f32_16x16x32" + name, "A, B, C, {}", a, b, kF32);
    });
  }
  products.push_back(
      {fmt::format(R"(ASM("v_wmma_f32_16x16x16_f16 %0, %1, %2, %0 neg_lo:[1,0,1] neg_hi:[0,1,1]",)"
                   R"("v", "v", {}, {}))",
                   is_gfx12 ? 128 / lanes : 8, 256 / lanes),
       16, 16, 1, kF16, kF16, kF32, [](Operands& o) {
         change(o.a, [](double x, int e) { return e % 2 == 0 ? -x : x; });
         change(o.b, [](double x, int e) { return e % 2 == 1 ? -x : x; });
         change(o.c, [](double x, int) { return -std::fabs(x); });
       }});
  check();
}

TEST_P(Wmma, SaturatesOnlyWithClampAndNeedsEqualCopiesOnRdna3) {
  add_dense("i32_16x16x16_iu8", "true, A, true, B, C, true", kI8, kI8, kI32);
  add_dense("i32_16x16x16_iu8", "true, A, true, B, C, false", kI8, kI8, kI32);
  add_dense("f32_16x16x16_f16", "A, B, C", kF16, kF16, kF32);
  Registers ones{};
  ones.a.fill(0x01010101);
  ones.b = ones.a;
  ones.c.fill(0x7ffffffe);
  const std::size_t wave = lanes;
  std::vector registers(2 * wave, ones);
  registers.resize(3 * wave);
  registers.back().b[0] = 0x3c00;  // Column 15 differs from its copies, though A is all zeros.

  const std::vector<Registers> got = run(registers);
  EXPECT_EQ(got[0].c[0], 0x7fffffff);
  EXPECT_EQ(got[wave].c[0], 0x7ffffffeU + 16);
  EXPECT_EQ(got[2 * wave + 14].c[0], 0);
  EXPECT_EQ(std::isnan(std::bit_cast<float>(got[2 * wave + 15].c[0])), !is_gfx12);
}

INSTANTIATE_TEST_SUITE_P(Cdna, Mfma, cdna_waves(), ::testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Rocm7, Mfma, rocm7_waves(), ::testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Rdna, Wmma, rdna_waves(), ::testing::PrintToStringParamName());

}  // namespace kbench::emulator::testing::products
