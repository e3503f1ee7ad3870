#include "kbench/reference/library.h"

#include <gmock/gmock.h>

#include "kbench/core/error.h"
#include "kbench/reference/reference.h"

namespace kbench {
namespace {

using testing::ElementsAre;

LibraryOp aten(const std::string& name, const std::string& args, const std::string& kwargs = "") {
  return {"aten::" + name, {}, R"({"args": [)" + args + R"(], "kwargs": {)" + kwargs + "}}"};
}

const TensorLayout kTwoByThree{DType::fp32, {2, 3}, {3, 1}};

InferredTensor only_result(const LibraryOp& op, const std::vector<TensorLayout>& operands) {
  return infer_results(op, operands).at(0).value();
}

TEST(Library, PicksTheOverloadByTheArgumentsTypes) {
  const std::vector operands{kTwoByThree, kTwoByThree};
  const auto overload = [&](const LibraryOp& op) { return signature_of(op, operands).overload; };
  EXPECT_EQ(overload(aten("add", R"({"operand": 0}, {"operand": 1})")), "Tensor");
  EXPECT_EQ(overload(aten("add", R"({"operand": 0}, 2.5)")), "Scalar");
  EXPECT_EQ(overload(aten("sum", R"({"operand": 0}, 1)")), "dim_IntList");
  EXPECT_EQ(overload(aten("sum", R"({"operand": 0})", R"("dtype": {"dtype": "float64"})")), "");
  EXPECT_THAT(signature_of(aten("mul_", R"({"operand": 1}, {"operand": 0})"), operands).written,
              ElementsAre(1));
}

TEST(Library, TellsViewsFromNewTensors) {
  const InferredTensor row = only_result(aten("select", R"({"operand": 0}, 0, 1)"), {kTwoByThree});
  EXPECT_EQ(row.view_of, 0);
  EXPECT_EQ(row.offset, 12);
  const LibraryOp contiguous = aten("contiguous", R"({"operand": 0})");
  EXPECT_EQ(only_result(contiguous, {kTwoByThree}).view_of, 0);
  EXPECT_EQ(only_result(contiguous, {{DType::fp32, {2, 3}, {1, 2}}}).view_of, std::nullopt);
}

TEST(Library, KnowsALayersShapeAtASizeTooLargeToRun) {
  const TensorLayout images{DType::fp32, {4096, 8, 256, 256}, {524288, 65536, 256, 1}};
  const TensorLayout filters{DType::fp32, {16, 8, 3, 3}, {72, 9, 3, 1}};
  const InferredTensor result =
      only_result(aten("conv2d", R"({"operand": 0}, {"operand": 1}, null, 2)"), {images, filters});
  EXPECT_THAT(result.layout.shape, ElementsAre(4096, 16, 127, 127));
  EXPECT_EQ(only_result(aten("group_norm", R"({"operand": 0}, 2)"), {images}).layout.strides,
            images.strides);
}

TEST(Library, RefusesWhatReadsDataOrFiles) {
  const std::vector operands{kTwoByThree};
  for (const LibraryOp& op :
       {aten("item", R"({"operand": 0})"), aten("nonzero", R"({"operand": 0})"),
        aten("to", R"({"operand": 0}, {"device": "cpu"}, {"dtype": "float32"})"),
        aten("from_file", R"("weights")"), aten("no_such_op", "")}) {
    EXPECT_THROW(infer_results(op, operands), UnrecordableOp) << op.name;
  }
  EXPECT_THROW(infer_results(aten("mm", R"({"operand": 0}, {"operand": 0})"), operands),
               InputError);
}

TEST(Library, RunsOnStridedMemory) {
  use_torch_device(std::nullopt);
  std::vector<float> in{1, 2, 3, 4, 5, 6};
  std::vector<float> out(6);
  const std::vector<TensorLayout> transposed{{DType::fp32, {3, 2}, {1, 3}}};
  LibraryOp twice = aten("mul", R"({"operand": 0}, 2)");
  twice.overload = "Tensor";
  const auto results = LibraryCall(twice, transposed).run(std::vector<void*>{in.data()});
  const TensorLayout plain{DType::fp32, {3, 2}, {2, 1}};
  EXPECT_EQ(results.at(0)->data_as(plain), nullptr);
  EXPECT_NE(results.at(0)->data_as(transposed[0]), nullptr);
  results.at(0)->copy_to({out.data(), plain});
  EXPECT_THAT(out, ElementsAre(2, 8, 4, 10, 6, 12));
}

}  // namespace
}  // namespace kbench
