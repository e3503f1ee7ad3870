#include "kbench/reference/held_tensor.h"

#include <gmock/gmock.h>

#include <array>
#include <numeric>

#include "kbench/reference/reference.h"

namespace kbench {
namespace {

template <class Element>
std::vector<Element> held_elements(const TensorView& view) {
  const auto* first = static_cast<const Element*>(view.data);
  return {first, first + numel(view.shape)};
}

// What LibTorch itself makes of a tensor.
std::vector<float> floats_by_torch(const std::string& formula, const TensorView& input) {
  const Case which{.inputs = {{"x", input.dtype, input.shape}},
                   .outputs = {{"y", DType::fp32, input.shape}}};
  Reference reference("import torch\ndef forward(x):\n  return " + formula + "\n", "reference.py");
  const std::unique_ptr<Outputs> outputs = reference.call(which, {&input, 1}, Widening::none);
  return held_elements<float>(outputs->views()[0]);
}

constexpr std::array kEightBitTypes{DType::fp8_e4m3, DType::fp8_e5m2, DType::fp8_e4m3_fnuz,
                                    DType::fp8_e5m2_fnuz, DType::e8m0};

TEST(TinyFloats, DecodeAsLibTorchDoes) {
  std::vector<std::uint8_t> bytes(256);
  std::iota(bytes.begin(), bytes.end(), 0);
  for (const DType type : kEightBitTypes) {
    const TensorView all{bytes.data(), type, {256}};
    EXPECT_THAT(
        held_elements<float>(decode_tiny_floats(all).view),
        testing::Pointwise(testing::NanSensitiveFloatEq(), floats_by_torch("x.float()", all)))
        << to_string(type);
  }
}

TEST(TinyFloats, RoundAsLibTorchDoesAndSaturate) {
  std::vector<std::uint16_t> finite;
  for (std::uint16_t bits = 0; bits < 0x7f80; ++bits) {
    finite.push_back(bits);
    finite.push_back(bits | 0x8000);
  }
  const TensorView all{finite.data(), DType::bf16, {std::ssize(finite)}};
  for (const DType type : std::span(kEightBitTypes).first(4)) {
    const std::string largest = std::to_string(info_of(type).largest);
    std::string formula = "x.float().clamp(-";
    formula.append(largest).append(", ").append(largest).append(").to(torch.");
    formula.append(info_of(type).torch_name).append(").float()");
    const HeldTensor encoded = encode_tiny_floats(all, type, all.shape);
    EXPECT_TRUE(held_elements<float>(decode_tiny_floats(encoded.view).view) ==
                floats_by_torch(formula, all))
        << to_string(type);
  }
}

TEST(TinyFloats, Fp4HasItsFirstValueInTheLowBits) {
  std::vector<std::uint16_t> values;
  for (const double value : {0.5, -6.0, 2.6, 100.0})
    values.push_back(static_cast<std::uint16_t>(encode_floating(DType::bf16, value).value()));
  const HeldTensor pairs = encode_tiny_floats({values.data(), DType::bf16, {4}}, DType::fp4x2, {2});
  EXPECT_THAT(held_elements<std::uint8_t>(pairs.view), testing::ElementsAre(0xf1, 0x75));
  EXPECT_THAT(held_elements<float>(decode_tiny_floats(pairs.view).view),
              testing::ElementsAre(0.5, -6, 3, 6));
}

}  // namespace
}  // namespace kbench
