#include <nlohmann/json.hpp>

#include "sample_task.h"

namespace kbench::test {
namespace {

nlohmann::json call_value(const std::string& text) {
  static const Case which = cases_of(kTensors + kOneCase + "dims: {eps: 0.5, S: [3, 4]}\n")[0];
  return evaluate_call({text, {"--call"}}, which);
}

TEST(Call, GivesEachKindOfValue) {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"x, out", R"([{"buffer":0},{"buffer":1}])"},
      {"None, True, False, 3, -2, 1e-5, 2.0,", "[null,true,false,3,-2,1e-05,2.0]"},
      {"B, eps, S", "[2,0.5,[3,4]]"},
      {"(B + 1) * (D / 2), min(B, D), numel(x), size(S, 1), B == 2", "[1536,2,2048,4,1]"},
      {"[], [B, [x]], (B)", R"([[],[2,[{"buffer":0}]],2])"},
      {"(), (1,), (B, B)", R"([{"tuple":[]},{"tuple":[1]},{"tuple":[2,2]}])"},
      {R"x('a, b)', "it's", 'it\'s "\u00e9"', 'k=1')x", R"x(["a, b)","it's","it's \"é\"","k=1"])x"},
      {"{'a:': B, 'b': {}}", R"([{"dict":{"a:":2,"b":{"dict":{}}}}])"},
      {"-math.inf, float('nan')", R"([{"real":"-inf"},{"real":"nan"}])"},
      {"torch.half, torch.bfloat16, torch.int64",
       R"([{"dtype":"float16"},{"dtype":"bfloat16"},{"dtype":"int64"}])"},
      {"", "[]"}};
  for (const auto& [arguments, expected] : rows)
    EXPECT_EQ(call_value("f(" + arguments + ")")["args"].dump(), expected);
  EXPECT_EQ(call_value(" run (x,\n eps = eps, on=B==2) ").dump(),
            R"({"args":[{"buffer":0}],"function":"run","kwargs":{"eps":0.5,"on":1}})");
}

TEST(Call, RefusesWithTheCause) {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"", "expected a function's name"},
      {"x, 3", "expected a function's name"},
      {"f(x) + 1", "expected a function's name"},
      {"f(x", "a ')' is missing"},
      {"f([x)", "')' closes nothing"},
      {"f(x,,3)", "a value is missing"},
      {"f(a=)", "a value is missing"},
      {"f(esp)", "'esp' is no input, output or dim of the task"},
      {"f(none)", "None"},
      {"f(x + 1)", "'x' is a tensor"},
      {"f(D / 0)", "zero"},
      {"f(a=1, a=2)", "'a' is given twice"},
      {"f(a=1, x)", "'x' has no keyword"},
      {"f('a)", "no closing quote"},
      {"f('a' x)", "expected a comma"},
      {"f('\xff')", "UTF-8"},
      {"f({1: 2})", "expected 'key': value"},
      {"f(torch.nn)", "no dtype"},
      {"f(" + std::string(18, '[') + std::string(18, ']') + ")", "limit of 16"},
      {"f(" + std::string(70'000, ' ') + ")", "limit of 65536"}};
  for (const auto& row : rows) {
    EXPECT_THAT(input_error_of([&] { call_value(row.first); }),
                testing::AllOf(testing::StartsWith("--call: "), testing::HasSubstr(row.second)));
  }
}

TEST(Call, ComesFromTheConfig) {
  const Task task = load_config(kTensors + kOneCase +
                                "call: solve(x, out, D)\n"
                                "module:\n  init: ModelNew(D)\n  forward: forward()\n"
                                "  weights: {z.weight: x, a.weight: x}\n  train: true\n");
  const ModuleContract module = task.host.module.value_or(ModuleContract{});
  EXPECT_EQ(task.host.call.value_or(CallText{}).text, "solve(x, out, D)");
  EXPECT_EQ(module.init.where.line, 9);
  EXPECT_EQ(module.forward.text, "forward()");
  EXPECT_THAT(module.weights, testing::ElementsAre(testing::FieldsAre("z.weight", "x"),
                                                   testing::FieldsAre("a.weight", "x")));
  EXPECT_TRUE(module.train);
  EXPECT_FALSE(load_config(kTensors + kOneCase).host.module);

  const std::string start = kTensors + kOneCase;
  expect_refused(
      {{start + "call: f(y)\n", 7, "'y' is no input"},
       {start + "module:\n  init: M()\n", 8, "'forward' is missing"},
       {start + "module:\n  init: M(E)\n  forward: f(x)\n", 8, "'E' is no input"},
       {start + "module:\n  init: M()\n  forward: f()\n  weights: {w: out}\n", 10, "is no input"},
       {start + "source_cases: [case2]\n", 7, "is named 'case2'"}});
}

TEST(SourceCases, AreThoseNamedAndNeverHiddenOnes) {
  std::vector<std::string> names;
  for (const Case& one : cases_of(kTensors + kOneCase + "  - {B: 4, D: 8}\nvary: {B: [1, 9]}\n" +
                                  "source_cases: [case1]\n")) {
    if (one.is_source) names.push_back(one.name);
  }
  EXPECT_THAT(names, testing::ElementsAre("case1"));
}

}  // namespace
}  // namespace kbench::test
