#include <gmock/gmock.h>

#include "torch_sample.h"

namespace kbench::test {
namespace {

class StandInBindings : public testing::Test {
 protected:
  using Json = nlohmann::json;

  // The value, or else the complaint. In `args`, X is a tensor.
  Json result(const std::string& function, std::string args, const char* kwargs = "{}") {
    const Json end = sample_.call(function, with_x(std::move(args)), Json::parse(kwargs));
    return end.contains("raised") ? end["raised"]["message"] : end.at("value");
  }

  [[nodiscard]] Json with_x(std::string text) const {
    for (std::size_t at = 0; (at = text.find('X')) != text.npos;) text.replace(at, 1, x_.dump());
    return Json::parse(text);
  }

  bool is_mismatch(const std::string& function, std::string args, const char* kwargs = "{}") {
    return result(function, std::move(args), kwargs).dump().find("incompatible") !=
           std::string::npos;
  }

  TorchSample sample_{TorchSample::build(TorchSample::text_of("bindings.cu"))};
  Json x_ = sample_.tensor({6}, {1});
};

TEST_F(StandInBindings, LoadListsEachOverloadAndItsParameters) {
  std::vector<std::string> listed;
  for (const Json& function : sample_.loaded.at("functions")) {
    std::string& line = listed.emplace_back(function.at("name"));
    for (const Json& one : function.at("parameters")) {
      line += " " + one.at("kind").get<std::string>();
      if (one.contains("name")) line += ":" + one["name"].get<std::string>();
      if (one.value("has_default", false)) line += "=";
    }
  }
  EXPECT_THAT(listed, testing::ElementsAre(
                          "scalars integer:n real:real= boolean:flag=", "pick real", "pick integer",
                          "optional tensor optional_tensor other", "objects other other other",
                          "lists other other other", "nothing", "sample::count other",
                          "sample::scale tensor:x real:factor= integer:times="));
}

TEST_F(StandInBindings, ArgumentsAreConvertedByPybind11sRules) {
  EXPECT_EQ(result("scalars", "[3]"), "3 0.5 0");
  EXPECT_EQ(result("scalars", "[true, 2, 1]"), "1 2 1");
  EXPECT_EQ(result("scalars", R"([-1, {"real": "-inf"}, null])"), "-1 -inf 0");
  EXPECT_EQ(result("scalars", "[]", R"({"flag": true, "n": 4})"), "4 0.5 1");
  EXPECT_EQ(result("scalars", "[2.0]"),
            "scalars(): incompatible function arguments: it takes (n: integer, real: real, flag: "
            "boolean), and was given (float)");
  for (const char* args : {"[]", "[2147483648]", "[1, 2, true, 4]", R"([{"tuple": [1]}])", "[X]"}) {
    EXPECT_TRUE(is_mismatch("scalars", args)) << args;
  }
  EXPECT_TRUE(is_mismatch("scalars", "[1]", R"({"n": 1})"));
  EXPECT_TRUE(is_mismatch("scalars", "[1]", R"({"other": 1})"));
  EXPECT_TRUE(is_mismatch("optional", "[null, null, []]"));
  EXPECT_TRUE(is_mismatch("optional", "[X, null, 3]"));
  EXPECT_TRUE(is_mismatch("lists", R"([[], [1, 2, 3], "a"])"));
  EXPECT_EQ(result("pick", "[1]"), "integer");
  EXPECT_EQ(result("pick", "[1.0]"), "real");
}

TEST_F(StandInBindings, TensorsListsTuplesAndObjectsGoBothWays) {
  EXPECT_EQ(result("optional", R"([X, null, {"tuple": [2, 3]}])"),
            with_x(R"({"tuple": [X, null, 6]})"));
  EXPECT_EQ(result("optional", "[X, X, []]"), with_x(R"({"tuple": [X, X, 1]})"));
  EXPECT_EQ(result("lists", R"([[X], [0, 2], "a"])"), with_x(R"({"tuple": [[X], ["a", "a"]]})"));
  EXPECT_EQ(result("objects", R"([null, 2, {"dict": {}}])"),
            with_x(R"({"dict": {"seen": [-1, 22], "eps": 0.0}})"));
  EXPECT_EQ(result("objects", R"([X, [3, 4], {"dict": {"eps": 0.25}}])"),
            with_x(R"({"dict": {"seen": [6, 34, "eps"], "eps": 0.25}})"));
  EXPECT_EQ(result("nothing", "[]"), nullptr);
}

TEST_F(StandInBindings, AnOperatorRunsTheDevicesKernelWithItsSchemasDefaults) {
  EXPECT_EQ(result("sample::scale", "[X]"), x_);
  EXPECT_EQ(result("sample::scale", "[X, 2]", R"({"times": 1})"), "given 2 and 1");
  EXPECT_EQ(result("sample::count", "[[X, X]]"), 2);
}

TEST(StandInLauncher, ItsParametersHaveKindsAndTakeNoOthers) {
  using nlohmann::json;
  TorchSample sample(TorchSample::build(R"(#include <cuda_fp16.h>
#include <stdexcept>
extern "C" void solve(const __half* x, void* y, long long* z, unsigned short n, float a, bool b,
                      cudaStream_t stream) {
  throw std::runtime_error(std::to_string(size_t(x) >> 48) + " " + std::to_string(n * a + b + !y));
})",
                                        true));
  EXPECT_EQ(sample.loaded.at("functions").at(0).at("parameters"), json::parse(R"([
      {"kind": "pointer", "dtype": "float16"}, {"kind": "pointer"},
      {"kind": "pointer", "dtype": "int64"}, {"kind": "integer"}, {"kind": "real"},
      {"kind": "boolean"}, {"kind": "stream"}])"));
  const json x = sample.tensor({6}, {1}, "float16");
  const auto complaint = [&](int n) -> std::string {
    return sample.call("solve", {x, nullptr, nullptr, n, 2, true, nullptr}).at("raised")["message"];
  };
  EXPECT_EQ(complaint(65535), "32757 131072.000000");
  EXPECT_THAT(complaint(65536), testing::HasSubstr("incompatible"));
}

}  // namespace
}  // namespace kbench::test
