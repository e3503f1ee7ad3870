#include <bit>
#include <cmath>
#include <random>
#include <set>

#include "check/error_sums.h"
#include "check/junk.h"
#include "on_device.h"

namespace kbench {
namespace {

INSTANTIATE_TEST_SUITE_P(, TensorOpsOn, testing::Values("cpu", "emulated32", "emulated64", "gpu"),
                         [](const auto& which) { return which.param; });

// A plain decoder, which shares nothing with the kernels'.
double decode(DType type, std::uint64_t bits) {
  const auto width = static_cast<int>(8 * size_of(type));
  if (!is_floating(type)) {
    const bool is_signed = to_string(type).starts_with("int");
    return is_signed ? static_cast<double>(static_cast<std::int64_t>(bits << (64 - width)) >>
                                           (64 - width))
                     : static_cast<double>(bits);
  }
  const int mantissa_bits = type == DType::fp16   ? 10
                            : type == DType::bf16 ? 7
                            : width == 32         ? 23
                                                  : 52;
  const int top = (1 << (width - 1 - mantissa_bits)) - 1;
  const int exponent = static_cast<int>(bits >> mantissa_bits) & top;
  const double fraction =
      std::ldexp(static_cast<double>(bits & ((1ULL << mantissa_bits) - 1)), -mantissa_bits);
  const double sign = (bits >> (width - 1)) != 0 ? -1 : 1;
  if (exponent == top) return fraction == 0 ? sign * HUGE_VAL : NAN;
  return sign *
         std::ldexp(exponent == 0 ? fraction : 1 + fraction, std::max(exponent, 1) - top / 2);
}

std::uint64_t low_bits(std::uint64_t bits, DType type) {
  return bits & (~0ULL >> (64 - 8 * size_of(type)));
}

// An answer of the other type that equals the element, is near it, or is anything but NaN.
std::uint64_t answer_for(std::uint64_t bits, DType type, DType answer_type,
                         std::mt19937_64& random) {
  const double value = decode(type, bits);
  const auto choice = random() % 8;
  if (!is_floating(type)) return choice == 0 ? low_bits(bits + 1, type) : bits;
  double wanted = value * (choice == 0 ? 1.5 : choice == 1 ? 1.001 : choice == 2 ? -1 : 1);
  if (choice == 3) wanted = 0;
  if (choice == 4) wanted = HUGE_VAL;
  if (std::isnan(wanted) || (std::isfinite(wanted) && std::abs(wanted) > 6e4)) wanted = 1;
  std::uint64_t answer = 0;
  const auto narrow = static_cast<float>(wanted);
  if (answer_type == DType::fp32) std::memcpy(&answer, &narrow, sizeof(narrow));
  if (answer_type == DType::fp64) std::memcpy(&answer, &wanted, sizeof(wanted));
  return answer;
}

struct Sample {
  std::string actual;
  std::string expected;
  Comparison truth;
};

Sample random_sample(DType type, DType answer_type, std::int64_t count, std::uint64_t junk,
                     std::mt19937_64& random) {
  Sample sample;
  for (std::int64_t i = 0; i < count; ++i) {
    const auto choice = random() % 16;
    const std::uint64_t bits = low_bits(choice == 0 ? junk : choice == 1 ? 0 : random(), type);
    const std::uint64_t answer = answer_for(bits, type, answer_type, random);
    sample.actual.append(reinterpret_cast<const char*>(&bits), size_of(type));
    sample.expected.append(reinterpret_cast<const char*>(&answer), size_of(answer_type));

    const double value = decode(type, bits);
    const double wanted = decode(answer_type, answer);
    const bool close =
        std::isfinite(wanted) && std::abs(value - wanted) <= 1e-30 + 0.01 * std::abs(wanted);
    const bool right = value == wanted || close;
    const bool unwritten = !right && bits == low_bits(junk, type);
    Comparison& truth = sample.truth;
    if (!right && truth.errors++ == 0) truth.first_wrong = i;
    truth.unwritten += unwritten ? 1 : 0;
    truth.nans += std::isnan(value) && !unwritten ? 1 : 0;
    truth.nonzero += value != 0 ? 1 : 0;
    truth.answer.finite += std::isfinite(wanted) ? 1 : 0;
    truth.answer.sum_of_squares += std::isfinite(wanted) ? wanted * wanted : 0;
    if (value != wanted)
      truth.max_abs_error = std::fmax(truth.max_abs_error, std::abs(value - wanted));
  }
  return sample;
}

TEST_P(TensorOpsOn, CompareAgreesWithAPlainVersionInEveryType) {
  std::vector<std::pair<DType, DType>> pairs{{DType::fp64, DType::fp64}};
  for (const DType type : {DType::fp32, DType::fp16, DType::bf16}) {
    pairs.insert(pairs.end(), {{type, DType::fp32}, {type, DType::fp64}});
  }
  for (const DType type : {DType::int8, DType::int16, DType::int32, DType::int64, DType::uint8,
                           DType::uint16, DType::uint32, DType::uint64, DType::boolean}) {
    pairs.emplace_back(type, type);
  }
  std::mt19937_64 random(7);
  for (const auto& [type, answer_type] : pairs) {
    for (const std::int64_t count : {1, 3, 16, 17, 1023, 70001}) {
      SCOPED_TRACE(testing::Message() << to_string(type) << " x " << count);
      const std::uint64_t junk = junk_pattern(type, static_cast<int>(random() % 4));
      const Sample sample = random_sample(type, answer_type, count, junk, random);
      const TensorView actual{allocate(sample.actual.size()).data, type, {count}};
      const TensorView expected{allocate(sample.expected.size()).data, answer_type, {count}};
      write(actual.data, sample.actual.data(), sample.actual.size());
      write(expected.data, sample.expected.data(), sample.expected.size());

      const Comparison found = settled(ops->compare(actual, expected, 0.01, 1e-30, junk));
      EXPECT_EQ(found.errors, sample.truth.errors);
      EXPECT_EQ(found.first_wrong, sample.truth.first_wrong);
      EXPECT_EQ(found.unwritten, sample.truth.unwritten);
      EXPECT_EQ(found.nans, sample.truth.nans);
      EXPECT_EQ(found.nonzero, sample.truth.nonzero);
      if (is_floating(type)) {
        const Magnitude& answer = sample.truth.answer;
        EXPECT_EQ(found.answer.finite, answer.finite);
        EXPECT_NEAR(found.answer.sum_of_squares, answer.sum_of_squares,
                    1e-9 * answer.sum_of_squares);
        EXPECT_FLOAT_EQ(static_cast<float>(found.max_abs_error),
                        static_cast<float>(sample.truth.max_abs_error));
      }
    }
  }
}

TEST_P(TensorOpsOn, CompareSumsUpRightPacksAndFindsAnOddElementAmongThem) {
  constexpr std::int64_t kCount = 4096;
  std::vector<float> values(kCount, 2), answers(kCount, 2);
  values[5] = 2.5F;
  values[1030] = answers[1030] = 0;
  values[2050] = 9;
  answers[2050] = 8;
  const TensorView actual{allocate(4 * kCount).data, DType::fp32, {kCount}};
  const TensorView expected{allocate(4 * kCount).data, DType::fp32, {kCount}};
  const auto compare = [&] {
    write(actual.data, values.data(), 4 * kCount);
    write(expected.data, answers.data(), 4 * kCount);
    return settled(ops->compare(actual, expected, 0.25, 0.5, 0));
  };
  const Comparison right = compare();
  EXPECT_EQ(right.errors, 0);
  EXPECT_EQ(right.nonzero, kCount - 1);
  EXPECT_EQ(right.squared_error, 1.25);
  EXPECT_EQ(right.max_abs_error, 1);
  EXPECT_NEAR(right.max_rel_error, 0.25, 1e-6);
  EXPECT_NEAR(right.max_excess, 0.5, 1e-6);
  EXPECT_EQ(right.answer.sum_of_squares, 4 * (kCount - 2) + 64);

  // An infinite answer makes the bound infinite too.
  answers[3001] = HUGE_VALF;
  answers[3501] = NAN;
  const Comparison wrong = compare();
  EXPECT_EQ(wrong.errors, 2);
  EXPECT_EQ(wrong.first_wrong, 3001);
  EXPECT_EQ(wrong.answer.finite, kCount - 2);
  EXPECT_EQ(wrong.answer.nans, 1);
}

TEST_P(TensorOpsOn, IntegersAreComparedToTheirLastBit) {
  constexpr std::int64_t kLarge = std::int64_t{1} << 62;
  const TensorView actual = tensor<std::int64_t>(DType::int64, {kLarge + 1, kLarge - 3, INT64_MIN});
  const TensorView expected = tensor<std::int64_t>(DType::int64, {kLarge, kLarge, INT64_MAX});
  EXPECT_EQ(settled(ops->compare(actual, expected, 0, 0, 0)).errors, 3);
  EXPECT_EQ(settled(ops->compare(actual, expected, 0, 2, 0)).errors, 2);
  EXPECT_EQ(settled(ops->compare(actual, expected, 0, 3, 0)).errors, 1);
}

TEST_P(TensorOpsOn, WeighHoldsEachElementToItsOwnReachAndNoise) {
  const auto floats = [this](const std::vector<float>& values) {
    return tensor(DType::fp32, values);
  };
  const TensorView answer = floats({0, 0, 0, 0, 8});
  const TensorView reach = floats({0, 0, 0, 0, 0}), noise = floats({0, 0, 0, 1, 0});
  ops->note_distances(floats({0.25, -0.125, 9, NAN, 8}), answer, reach.data);
  ops->note_distances(floats({0.125, 0, 0, 0.5, 8}), answer, reach.data);
  const Weighing found = settled(ops->weigh(floats({0.5, 0.5, 1.5, -2, 9}), answer,
                                            {.reach = reach.data,
                                             .noise = noise.data,
                                             .rtol = 0.125,
                                             .atol = 1,
                                             .reach_gain = 2,
                                             .noise_gain = 1,
                                             .scale_gain = 4,
                                             .most_scale = 2}));
  EXPECT_EQ(found.errors, 2);
  EXPECT_EQ(found.first_wrong, 1);
  EXPECT_EQ(found.gross_errors, 1);
  EXPECT_EQ(found.excused, 1);
  EXPECT_EQ(found.max_shortfall, 2);
  EXPECT_EQ(found.all.count, 4);
  EXPECT_EQ(found.all.error_squares, 0.25 + 1 + 0.5625 + 1);
  EXPECT_EQ(found.steady.error_squares, 0.25);
}

TEST_P(TensorOpsOn, TruncationIsToldFromRoundingToTheNearest) {
  std::mt19937_64 random(3);
  std::normal_distribution<float> normal;
  std::vector<float> exact(20000);
  std::vector<std::uint16_t> truncated, nearest;
  for (float& value : exact) {
    value = normal(random);
    truncated.push_back(std::bit_cast<std::uint32_t>(value) >> 16);
    nearest.push_back(encode_floating(DType::bf16, value).value());
  }
  const auto count = [&](const std::vector<std::uint16_t>& bits) {
    return settled(ops->count_roundings(tensor(DType::bf16, bits), tensor(DType::fp32, exact)));
  };
  EXPECT_FALSE(is_one_sided(count(nearest)));
  EXPECT_TRUE(is_one_sided(count(truncated)));
  EXPECT_STREQ(direction_of(count(truncated)), "towards zero");
}

TEST_P(TensorOpsOn, DrawsUseEveryBitOfADoubleUnlessToldOtherwise) {
  const Guarded buffer = allocate(64 * sizeof(double));
  const auto endings = [&](const LowBits& low_bits) {
    ops->draw(buffer, {.dtype = DType::fp64, .shape = {64}}, {}, 1, low_bits);
    std::vector<std::uint64_t> values(64);
    device->read(values.data(), buffer.data, 64 * sizeof(double));
    std::set<std::uint64_t> distinct;
    for (const std::uint64_t value : values) distinct.insert(value & 0xffffff);
    return distinct;
  };
  EXPECT_EQ(endings({}).size(), 64);
  EXPECT_EQ(endings({0xffffff, 5}), std::set<std::uint64_t>{5});
}

TEST_P(TensorOpsOn, DrawsHaveTheAskedMoments) {
  constexpr std::int64_t kCount = 200001;
  const struct {
    Init init;
    double mean_square;
  } rows[] = {{{Init::Kind::normal, 0, 1}, 1},
              {{Init::Kind::normal, 3, 2}, 13},
              {{Init::Kind::uniform, -1, 2}, 1},
              {{Init::Kind::randint, -2, 3}, 2},
              {{Init::Kind::zeros}, 0}};
  for (const DType type : {DType::fp32, DType::fp16, DType::bf16, DType::fp64}) {
    const Guarded buffer = allocate(kCount * size_of(type));
    for (const auto& row : rows) {
      ops->draw(buffer, {.dtype = type, .shape = {kCount}}, row.init, 5);
      const Magnitude found = settled(ops->measure({buffer.data, type, {kCount}}));
      EXPECT_EQ(found.finite, kCount);
      EXPECT_NEAR(found.sum_of_squares / kCount, row.mean_square, 0.015 * row.mean_square)
          << to_string(type);
    }
  }
}

TEST_P(TensorOpsOn, IdentityRepeatsOverLeadingAxes) {
  const Guarded buffer = allocate(12 * sizeof(int));
  ops->draw(buffer, {.dtype = DType::int32, .shape = {2, 2, 3}}, {Init::Kind::identity}, 1);
  std::vector<int> values(12);
  device->read(values.data(), buffer.data, 12 * sizeof(int));
  EXPECT_EQ(values, (std::vector{1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0}));
}

TEST_P(TensorOpsOn, PatternedDrawsKeepTheirStructure) {
  constexpr int kSide = 7, kCount = 3 * kSide * kSide;
  const Guarded buffer = allocate(kCount * sizeof(float));
  const auto drawn = [&](const Init& init) {
    ops->draw(buffer, {.dtype = DType::fp32, .shape = {3, kSide, kSide}}, init, 1);
    std::vector<float> values(kCount);
    device->read(values.data(), buffer.data, kCount * sizeof(float));
    return values;
  };
  const auto lower = drawn({Init::Kind::lower, 1, 2}), upper = drawn({Init::Kind::upper, 1, 2});
  const auto symmetric = drawn({Init::Kind::symmetric, 1, 2});
  const auto causal = drawn({Init::Kind::causal, 3, -5}),
             either = drawn({Init::Kind::either, -1, 1});
  const auto shares = drawn({Init::Kind::probabilities, -2, 1});
  for (int i = 0; i < kCount; ++i) {
    const int column = i % kSide, row = i / kSide % kSide, matrix = i - row * kSide - column;
    EXPECT_EQ(lower[i] != 0, column <= row);
    EXPECT_EQ(upper[i] != 0, column >= row);
    EXPECT_EQ(symmetric[i], symmetric[matrix + column * kSide + row]);
    EXPECT_EQ(causal[i], column <= row ? 3 : -5);
    EXPECT_EQ(std::abs(either[i]), 1);
    EXPECT_GT(shares[i], 0);
    float total = 0;
    for (int other = 0; other < kSide; ++other) total += shares[matrix + other * kSide + column];
    EXPECT_NEAR(total, 1, 1e-6);
  }
  EXPECT_NE(symmetric[1], symmetric[2]);
  EXPECT_NE(shares[0], shares[kSide]);
  EXPECT_NEAR(std::count(either.begin(), either.end(), 1.0F), kCount / 2.0, 25);
}

TEST_P(TensorOpsOn, ChecksumSeesAnyChangedOrMovedElement) {
  constexpr std::int64_t kCount = 50003;
  const Guarded buffer = allocate(4 * kCount);
  const auto draw = [&](std::uint64_t seed) {
    return settled(ops->draw(buffer, {.shape = {kCount}}, {}, seed)).checksum;
  };
  EXPECT_NE(draw(8), draw(9));
  EXPECT_EQ(settled(ops->inspect(buffer, 9)).checksum, draw(9));

  for (const std::int64_t element : {0L, 1L, 2L, 3L, 25000L, kCount - 5, kCount - 1}) {
    const std::uint64_t drawn = draw(9);
    unsigned char byte = 0;
    device->read(&byte, buffer.data + 4 * element, 1);
    byte ^= 1;
    write(buffer.data + 4 * element, &byte, 1);
    EXPECT_NE(settled(ops->inspect(buffer, 9)).checksum, drawn) << element;
  }

  const std::uint64_t drawn = draw(9);
  std::array<float, 8> start{};
  device->read(start.data(), buffer.data, sizeof(start));
  std::rotate(start.begin(), start.begin() + 4, start.end());
  write(buffer.data, start.data(), sizeof(start));
  EXPECT_NE(settled(ops->inspect(buffer, 9)).checksum, drawn);
}

TEST_P(TensorOpsOn, GuardBandsGiveTheNearestStrayByte) {
  const Guarded buffer = allocate(1001);
  ops->fill_junk(buffer, 0);
  Integrity found = settled(ops->inspect(buffer, std::nullopt));
  EXPECT_EQ(found.stray_after, kernels::kNowhere);
  EXPECT_EQ(found.stray_before, kernels::kNowhere);

  const char zero = 0;
  for (const int offset : {1001 + 9, 1001 + 2, -200, -7}) write(buffer.data + offset, &zero, 1);
  found = settled(ops->inspect(buffer, std::nullopt));
  EXPECT_EQ(found.stray_after, 2);
  EXPECT_EQ(found.stray_before, 7);
}

TEST(Junk, AlternatesBetweenNanAndLargeValuesOfBothSigns) {
  for (const DType type : {DType::fp32, DType::fp16, DType::bf16, DType::fp64}) {
    const auto junk = [&](int sample) {
      return decode(type, low_bits(junk_pattern(type, sample), type));
    };
    EXPECT_TRUE(std::isnan(junk(0)) && std::isnan(junk(2)));
    EXPECT_TRUE(std::isfinite(junk(1)) && junk(1) > 5e4);
    EXPECT_EQ(junk(3), -junk(1));
  }
}

TEST(JudgeKernels, KnowTheRateOfEachWallClock) {
  if (!describe_compiler(Platform::amd).available) GTEST_SKIP() << "no hipRTC";
  for (const auto& [arch, megahertz] : {std::pair{"gfx90a", 25}, {"gfx942", 100}}) {
    const Compilation compilation = compile({.source = judge_source(),
                                             .constants = {{"kCyclesPerTick", {"test", 1}}},
                                             .target = target_for_arch(arch)});
    EXPECT_EQ(to_double(compilation.constants.at("kCyclesPerTick")) * megahertz, 2000) << arch;
  }
}

TEST(JudgeKernels, CompileForEachVendor) {
  for (const char* arch : {"gfx942", "gfx1100", "sm_90"}) {
    const Target target = target_for_arch(arch);
    if (!describe_compiler(target.platform).available) GTEST_SKIP() << "no compiler for " << arch;
    const JudgeCode judge = JudgeCode::compile_for({target, gpu_traits()});
    const CodeObject on_demand = compile_judge_kernels(
        {"draw<double, true>", "compare<i64, i64>", "note_distances<BFloat, float>",
         "weigh<float, float>", "weigh<Half, double>", "weigh<signed char, signed char>",
         "count_roundings<Half, float>", "merge_blocks<Weighing>", "merge_blocks<Roundings>",
         "locate<Half, float>", "pick<i64, i64>", "merge_blocks<Spread>"},
        target);
    EXPECT_EQ(on_demand.kernels.size(), 12);
    for (const CompiledKernel& kernel : judge.code->kernels) {
      EXPECT_EQ(kernel.resources.spills.value_or(0), 0) << kernel.resources.name;
    }
  }
}

}  // namespace
}  // namespace kbench
