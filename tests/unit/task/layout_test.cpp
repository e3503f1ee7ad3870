#include "sample_task.h"

// Strides, updates in place, tiny floats, empty tensors and the functions that a config names.
namespace kbench::test {
namespace {

using testing::ElementsAre;

// Lines 1 to 4, and a case.
std::string declaring(const std::string& x, const std::string& outputs = "out: {shape: [B]}") {
  return "inputs:\n  x: {" + x + "}\noutputs:\n  " + outputs + "\n" + kOneCase;
}

TEST(Layout, StridesAreEvaluatedAndContiguousOnesDropped) {
  const Case which =
      cases_of(declaring("shape: [B, D], strides: [3 * D, 1]",
                         "out: {shape: [B, 3], strides: [\"stride(x, 0) / D\", 1]}"))[0];
  EXPECT_THAT(which.inputs[0].strides, ElementsAre(3072, 1));
  EXPECT_EQ(span_bytes(which.inputs[0]), 4 * 4096U);
  EXPECT_THAT(which.outputs[0].strides, ElementsAre());
}

TEST(Layout, AnOutputInPlaceIsItsInput) {
  const Task task = load_config(declaring("shape: [B, D], dtype: FP8, strides: [1, B]", "x: {}"));
  const CaseTensor output = make_cases(task, DType::fp32, 1, DType::fp8_e4m3_fnuz)[0].outputs[0];
  EXPECT_EQ(output.updates, 0U);
  EXPECT_EQ(output.dtype, DType::fp8_e4m3_fnuz);
  EXPECT_THAT(output.strides, ElementsAre(1, 2));
  EXPECT_EQ(make_cases(task, DType::fp32, 1)[0].outputs[0].dtype, DType::fp8_e4m3);
}

TEST(Layout, AHiddenCaseIsEmptyOnlyIfItsSmokeCaseIs) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    for (const Case& one : cases_of(declaring("shape: [B - 1]") + "vary: {B: [1, 3]}", seed))
      EXPECT_FALSE(has_empty_tensor(one));
  }
  for (const Case& one : cases_of(declaring("shape: [B - 2]") + "vary: {D: [1, 3]}"))
    EXPECT_TRUE(has_empty_tensor(one));
}

TEST(Layout, WithPrepareAnIntegerStartsAsZeros) {
  const Task task = load_config(declaring("shape: [B], dtype: int64") + "prepare: make",
                                "def make(x): return x\ndef forward(x): return x");
  EXPECT_EQ(make_cases(task, DType::fp32, 1)[0].inputs[0].init.kind, Init::Kind::zeros);
}

TEST(Layout, BadDeclarationsNameTheirLine) {
  const std::string good = declaring("shape: [B, D]");
  expect_refused({
      {declaring("shape: [B, D], strides: [D]"), 2, "one for each axis"},
      {declaring("shape: [B, D], strides: [D - 1, 1]"), 2, "overlap"},
      {declaring("shape: [B, D], strides: [-D, 1]"), 2, "negative"},
      {declaring("shape: [B, D], strides: [1 << 62, 1]"), 2, "too large"},
      {declaring("shape: [B, D], strides: [0, 1]", "x: {}"), 4, "overlap"},
      {declaring("shape: [B]", "x: {shape: [B]}"), 4, "leave out 'shape'"},
      {declaring("shape: [B]", "x: {may_be_nam: true}"), 4, "did you mean 'may_be_nan'"},
      {declaring("shape: [B]", "y: {shape: [], dtype: int8, may_be_nan: true}"), 4, "no NaN"},
      {declaring("shape: [B], may_be_nan: true"), 2, "unknown key"},
      {declaring("shape: [B], dtype: fp8_e3m4"), 2, "expected a type"},
      {good + "dtypes: [fp8_e4m3]", 7, "only a tensor"},
      {good + "tolerance: {outliers: 1}", 7, "below 1"},
      {good + "tolerance: {outliers: -0.1}", 7, "negative"},
      {good + "prepare: make_inputs", 7, "has no function make_inputs()"},
      {good + "observe: forward", 7, "another function"},
      {good + "observe: [a, b]", 7, "expected"},
  });
}

}  // namespace
}  // namespace kbench::test
