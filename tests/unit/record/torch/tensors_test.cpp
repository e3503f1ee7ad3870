#include <gmock/gmock.h>

#include "torch_sample.h"

namespace kbench::test {
namespace {

class StandInTensors : public testing::Test {
 protected:
  using Json = nlohmann::json;

  static Json x(TorchSample& sample) { return sample.tensor({2, 3, 4}, {12, 4, 1}); }

  // The line of the sample's fail() that fails in this way.
  [[nodiscard]] int line_of(const std::string& how) const {
    const std::string before = text_.substr(0, text_.find("how == \"" + how + '"'));
    return static_cast<int>(std::ranges::count(before, '\n')) + 1;
  }

  std::string text_ = TorchSample::text_of("tensors.cu");
  Extension built_ = TorchSample::build(text_);
};

TEST_F(StandInTensors, TheySayWhatPyTorchsWould) {
  TorchSample sample(built_);
  for (const char* name : {"metadata", "layouts", "operators", "host_values", "element_types"}) {
    const Json end = sample.call(name, Json::array({x(sample)}));
    ASSERT_TRUE(end.contains("value")) << name << end;
  }
}

TEST_F(StandInTensors, MemsetsAndCopiesAreNoOperators) {
  TorchSample sample(built_);
  const Json end = sample.call("steps", Json::array({x(sample)}));
  EXPECT_EQ(end.at("value").at("tensor").at("dtype"), "float16");
  EXPECT_THAT(sample.requests,
              testing::ElementsAre("allocate 96", "fill 96", "copy 96", "aten::fill_",
                                   "aten::select", "aten::fill_", "aten::select", "aten::select",
                                   "upload 0000803f000000400000404000008040", "allocate 1024",
                                   "fill 1024", "aten::mT", "aten::contiguous", "aten::to"));
}

TEST_F(StandInTensors, AFailureIsRaisedWithItsMessageAndLine) {
  TorchSample sample(built_);
  for (const auto& [how, message] :
       std::map<std::string, std::string>{{"check", "x has 3 dims: [2, 3, 4]"},
                                          {"bare", "Expected x.dim() == 2 to be true"},
                                          {"throw", "no \uFFFD"},
                                          {"type", "expected scalar type Double but found Float"},
                                          {"dim", "range of [-3, 2], but got 3"},
                                          {"negative", "negative dimension -1"},
                                          {"undefined", "doesn't have storage"},
                                          {"accessor", "expected 2 dims but tensor has 3"},
                                          {"dispatch", "\"count\" not implemented for 'Float'"},
                                          {"op", "shape '[5, 5]' is invalid"},
                                          {"devices", "on the same device"},
                                          {"blob", "resides on host memory"},
                                          {"cast", "Unable to cast"},
                                          {"caught", "caught 1"}}) {
    const Json raised = sample.call("fail", {x(sample), how}).at("raised");
    EXPECT_THAT(raised.at("message").get<std::string>(), testing::HasSubstr(message));
    EXPECT_EQ(sample.line_at(raised.at("at")), line_of(how)) << how;
  }
}

TEST_F(StandInTensors, WhatCannotBeRecordedIsNamedWithItsLine) {
  for (const auto& [how, what] :
       std::map<std::string, std::string>{{"item", "item()"},
                                          {"cpu", "a copy to the CPU"},
                                          {"print", "printing a tensor"},
                                          {"equal", "equal()"},
                                          {"on_cpu", "aten::exp on the CPU"},
                                          {"python", "the attribute grad"}}) {
    TorchSample sample(built_);
    const Json end = sample.call("fail", {x(sample), how});
    EXPECT_THAT(end.value("what", end.dump()), testing::StartsWith(what));
    EXPECT_EQ(sample.line_at(end.value("at", Json())), line_of(how)) << how;
  }
}

TEST(StandInData, APointerToNoElementTypeIsRefusedUnlessItIsDeadCode) {
  const auto with = [](const char* condition) {
    return TorchSample::build(
               fmt::format("#include <torch/extension.h>\n"
                           "void f(at::Tensor x) {{ if ({}) x.data_ptr<float4>(); }}",
                           condition))
        .failure;
  };
  EXPECT_FALSE(with("sizeof(int) == 1"));
  const Failure failure = with("x.dim() > 0").value_or(Failure{});
  EXPECT_EQ(failure.status, Status::compile_error);
  EXPECT_THAT(failure.message, testing::AllOf(testing::HasSubstr("k.cu:2"),
                                              testing::HasSubstr("no data_ptr of this type")));
}

}  // namespace
}  // namespace kbench::test
