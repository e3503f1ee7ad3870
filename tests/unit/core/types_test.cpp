#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <random>

#include "kbench/core/dims.h"
#include "kbench/core/dtype.h"
#include "kbench/core/error.h"
#include "kbench/core/hash.h"
#include "kbench/core/suggestion.h"
#include "kbench/core/target.h"
#include "kbench/core/tensor.h"

namespace kbench {
namespace {

TEST(DType, NamesLeadBackToTheType) {
  for (std::size_t i = 0; i < all_dtypes().size(); ++i) {
    const auto type = static_cast<DType>(i);
    EXPECT_EQ(info_of(type).type, type);
    EXPECT_EQ(parse_dtype(info_of(type).torch_name), type);
    EXPECT_EQ(parse_dtype(to_string(type)), type);
    const bool is_bytes = type == DType::e8m0 || type == DType::fp4x2;
    EXPECT_EQ(parse_cpp_type(cpp_name(type)), is_bytes ? DType::uint8 : type);
  }
  for (const char* name : {"FP16", "float16", "half", "torch.float16"})
    EXPECT_EQ(parse_dtype(name), DType::fp16);
  for (const char* name : {"std::size_t", "long unsigned int", "uint64_t"})
    EXPECT_EQ(parse_cpp_type(name), DType::uint64);
  for (const char* name : {"", "long double", "short long", "float4"})
    EXPECT_FALSE(parse_cpp_type(name)) << name;
}

TEST(DType, ElementsDecodeAsTheHardwareReadsThem) {
  std::mt19937_64 random(1);
  const auto same = [](double a, double b) {
    return std::signbit(a) == std::signbit(b) && (a == b || (std::isnan(a) && std::isnan(b)));
  };
  for (int i = 0; i < 100000; ++i) {
    const std::uint64_t bits = random();
    const auto low = static_cast<std::uint32_t>(bits);
    ASSERT_TRUE(same(decode_element(DType::fp64, bits), std::bit_cast<double>(bits))) << bits;
    ASSERT_TRUE(same(decode_element(DType::fp32, bits), std::bit_cast<float>(low))) << bits;
    ASSERT_TRUE(same(decode_element(DType::bf16, bits), std::bit_cast<float>(low << 16))) << bits;
    ASSERT_EQ(decode_element(DType::int16, bits), static_cast<std::int16_t>(bits));
    ASSERT_EQ(decode_element(DType::uint32, bits), low);
  }
}

TEST(DType, EveryHalfEncodesBackToItsBits) {
  for (std::uint64_t bits = 0; bits <= 0xffff; ++bits) {
    const double value = decode_element(DType::fp16, bits);
    ASSERT_EQ(encode_floating(DType::fp16, value), std::isnan(value) ? 0x7e00 : bits);
  }
  EXPECT_EQ(decode_element(DType::fp16, 1), 0x1p-24);
  EXPECT_EQ(decode_element(DType::fp16, 0xfbff), -65504);
  EXPECT_EQ(encode_floating(DType::fp16, 2049), encode_floating(DType::fp16, 2048));
  EXPECT_FALSE(encode_floating(DType::fp16, 65520));
}

TEST(Shapes, CountAndPrint) {
  EXPECT_EQ(numel({}), 1);
  EXPECT_EQ(byte_size({65536, 65536}, DType::bf16), std::size_t{1} << 33);
  EXPECT_THROW(numel({1LL << 32, 1LL << 31}), InputError);
  EXPECT_THROW(byte_size({1LL << 62}, DType::fp32), InputError);
  EXPECT_EQ(to_string(coordinates({2, 3, 4}, 23)), "[1, 2, 3]");
  EXPECT_EQ(format_bytes(std::size_t{2} << 30), "2.00 GiB");
  EXPECT_EQ(to_string(Dims{{"B", 512}, {"S", Shape{3, 4}}, {"p", 0.5}}), "B=512 S=[3,4] p=0.5");
}

TEST(Hash, MatchesKnownValues) {
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  // A reported seed must repeat a run in later releases.
  EXPECT_EQ(derive_seed(1, 2), 13608149317741381227U);
  EXPECT_EQ(derive_seed(1, "ab"), 13667616615036337580U);
}

TEST(Suggestion, OffersOnlyWhatIsNear) {
  const std::vector<std::string> known{"shape", "dtype", "init"};
  for (const char* word : {"shpae", "Shape", "shapes"})
    EXPECT_EQ(did_you_mean(word, known), "; did you mean 'shape'?");
  EXPECT_EQ(did_you_mean("colour", known), "");
}

TEST(Target, FollowsTheArchitecture) {
  const std::vector<std::tuple<std::string, int, int>> rows{
      {"gfx90a", 64, 64},  {"gfx942:sramecc+:xnack-", 64, 64},
      {"gfx950", 64, 160}, {"gfx1100", 32, 64},
      {"gfx1151", 32, 64}, {"gfx1200", 32, 64},
      {"gfx1201", 32, 64}, {"gfx1250", 32, 320},
      {"sm_86", 32, 99},   {"sm_90a", 32, 227}};
  for (const auto& [arch, wave_size, shared_kib] : rows) {
    EXPECT_EQ(target_for_arch(arch).wave_size, wave_size) << arch;
    EXPECT_EQ(target_for_arch(arch).limits.shared_bytes, shared_kib * 1024) << arch;
  }
  for (const char* arch :
       {"", "gfx", "gfx9", "mi300", "gfx942:", "gfx942:xnack", "sm_", "sm_90:x+"}) {
    EXPECT_THROW(target_for_arch(arch), InputError) << arch;
  }
  EXPECT_EQ(target_for_arch("gfx1151").compute_units, 20);
  EXPECT_EQ(target_for_arch("gfx1200").compute_units, 16);
  EXPECT_EQ(cpu_target(32).limits.threads_per_axis, (1LL << 32) - 1);
}

}  // namespace
}  // namespace kbench
