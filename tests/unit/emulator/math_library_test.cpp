// What the compiler and its library build from many instructions must match the host's results.
#include "alu_cases.h"

namespace kbench::emulator::testing::alu::library {

class MathLibrary : public OnArch {};

constexpr u32 kCount = 1 << 16;

constexpr const char* kSource = R"(
  #define KERNEL(NAME, TYPE, VALUE) \
    extern "C" __global__ void NAME(TYPE* out, const TYPE* as, const TYPE* bs) { \
      const int i = blockIdx.x * 256 + threadIdx.x; \
      const TYPE a = as[i], b = bs[i]; \
      out[i] = VALUE; \
    }
  KERNEL(divide16, _Float16, a / b)
  KERNEL(divide32, float, a / b)
  KERNEL(divide64, double, a / b)
  KERNEL(divide_integers, unsigned long long, b == 0 ? 0 : a / b + unsigned(a) % (unsigned(b) | 1))
  KERNEL(sqrt32, float, sqrtf(a))
  KERNEL(sqrt64, double, sqrt(a))
  KERNEL(sin32, float, sinf(a))
  KERNEL(sin64, double, sin(a))
  KERNEL(pow32, float, powf(a, b))
  KERNEL(log64, double, log(a))
)";

// Every exponent is as likely as any other. Some values are denormal, and some have few bits, so
// that quotients are exact or halfway between two denormals.
template <class Type>
std::vector<Type> values(std::mt19937_64& random) {
  constexpr Kind kKind = Kind::of<Type>();
  std::vector<Type> all;
  for (u32 i = 0; i < kCount; ++i) {
    u64 bits = random() & kKind.mask();
    if (random() % 4 == 0) bits &= ~u64{0} << random() % (kKind.fraction + 1);
    if (random() % 8 == 0) bits >>= random() % kKind.width;
    if (random() % 8 == 0) bits = bits % (u64{8} << kKind.fraction) + (kKind.sign() >> 1);
    all.push_back(from_bits<Type>(bits));
  }
  return all;
}

template <class Type>
void expect(Rig& rig, const std::string& kernel, u64 ulps, Type (*reference)(Type, Type)) {
  constexpr Kind kKind = Kind::of<Type>();
  std::mt19937_64 random(2);
  std::vector<Type> as = values<Type>(random);
  std::vector<Type> bs = values<Type>(random);
  std::vector<Type> out = as;
  const u32 count = ulps == 0 ? kCount : kCount / 16;
  rig.run(kernel, count / 256, 256, out, as, bs);
  for (u32 i = 0; i < count; ++i) {
    const u64 got = bits_of(out[i]);
    const u64 wanted = bits_of(reference(as[i], bs[i]));
    ASSERT_TRUE(kKind.agree(got, wanted, ulps))
        << kernel << std::hex << " of " << bits_of(as[i]) << " and " << bits_of(bs[i]) << " gave "
        << got << ", not " << wanted;
  }
}

TEST_P(MathLibrary, RoundsQuotientsAndRootsCorrectlyAndReducesAnyAngle) {
  Rig rig(GetParam(), kSource,
          {"divide16", "divide32", "divide64", "divide_integers", "sqrt32", "sqrt64", "sin32",
           "sin64", "pow32", "log64"});
  expect<F16>(rig, "divide16", 1, [](F16 a, F16 b) { return F16(a / b); });
  expect<float>(rig, "divide32", 0, [](float a, float b) { return a / b; });
  expect<double>(rig, "divide64", 0, [](double a, double b) { return a / b; });
  expect<u64>(rig, "divide_integers", 0, [](u64 a, u64 b) {
    return b == 0 ? 0 : a / b + static_cast<u32>(a) % (static_cast<u32>(b) | 1);
  });
  expect<float>(rig, "sqrt32", 0, [](float a, float) { return std::sqrt(a); });
  expect<double>(rig, "sqrt64", 0, [](double a, double) { return std::sqrt(a); });
  expect<float>(rig, "sin32", 2, [](float a, float) { return std::sin(a); });
  expect<double>(rig, "sin64", 1, [](double a, double) { return std::sin(a); });
  expect<float>(rig, "pow32", 2, [](float a, float b) { return std::pow(a, b); });
  expect<double>(rig, "log64", 1, [](double a, double) { return std::log(a); });
}

INSTANTIATE_TEST_SUITE_P(Amd, MathLibrary, ::testing::Values("gfx942", "gfx1201"), arch_name);

}  // namespace kbench::emulator::testing::alu::library
