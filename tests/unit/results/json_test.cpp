#include "kbench/results/json.h"

#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "kbench/results/listing.h"
#include "support/example_results.h"

namespace kbench::test {
namespace {

TEST(Json, HoldsEveryPromisedField) {
  const Json promised = Json::parse(R"({"schema": 1, "seed": 81723,
    "device": {"kind": "gpu", "name": "MI300X", "arch": "gfx942", "wave_size": 64},
    "results": [{"task": "level1/softmax", "kernel": "k.hip", "sha256": "ab12", "dtype": "fp32",
      "status": "passed", "message": "", "speedup": {"mean": 1.52, "geomean": 1.48}, "score": 272.0,
      "cases": [{"name": "large", "kind": "listed", "dims": {"B": 1024, "D": 16384},
        "shapes": {"x": [1024, 16384]}, "status": "passed", "elements": 16777216, "errors": 0,
        "max_abs_error": 1.2e-9, "all_zero": false, "reference_ms": 0.061, "kernel_ms": 0.040,
        "speedup": 1.52, "speedup_ci": [1.51, 1.53], "samples": 7}]}],
    "summary": {"passed": 1, "total": 2, "statuses": {"passed": 1, "compile_error": 1}}})");
  const Json written = Json::parse(run_json(run_of({passed_result(), uncompiled_result()})));
  const Json leaves = promised.flatten();
  for (const auto& leaf : leaves.items()) {
    EXPECT_EQ(written.at(Json::json_pointer(leaf.key())), leaf.value()) << leaf.key();
  }
  EXPECT_EQ(written["results"][0]["cases"][0]["shapes"]["out"], Json::array());
  EXPECT_TRUE(written["results"][1].at("speedup").is_null());
  EXPECT_TRUE(written["results"][1].at("score").is_null());
}

TEST(Json, RoundTripsThroughText) {
  kbench::Run run = run_of({passed_result(), wrong_result(), uncompiled_result()});
  run.seed = std::numeric_limits<std::uint64_t>::max();
  run.results[0].cases[0].dims = {{"Z", 2.0}, {"A", Shape{3, 4}}, {"N", 2}};
  const std::string text = run_json(run);
  EXPECT_EQ(run_json(decode_run(Json::parse(text))), text);
  EXPECT_EQ(text, to_text(encode(run), 2));
  EXPECT_EQ(run_json(run_of({})), to_text(encode(run_of({})), 2));
}

TEST(Json, SettingsKeepTheirTypes) {
  Result result = passed_result();
  result.task_sha256 = "cd34";
  result.settings = {{"allow-skips", true},
                     {"atol", std::monostate()},
                     {"case", std::vector<std::string>{"large"}},
                     {"define", Defines{{"TILE", "32"}}},
                     {"dtype", std::string("fp16")},
                     {"rtol", 1.0},
                     {"seed", std::uint64_t{7}}};
  const std::string text = encode(result).dump();
  EXPECT_THAT(text,
              testing::HasSubstr(R"("settings":{"allow-skips":true,"atol":null,"case":["large"],)"
                                 R"("define":{"TILE":"32"},"dtype":"fp16","rtol":1.0,"seed":7},)"
                                 R"("task_sha256":"cd34",)"));
  EXPECT_EQ(decode_result(Json::parse(text)).settings, result.settings);
}

TEST(Json, TellsNanFromInfinity) {
  CaseResult failed = wrong_result().cases[1];
  failed.first_wrong->expected = -std::nan("");
  failed.max_abs_error = std::numeric_limits<double>::infinity();
  const Json json = encode(failed);
  EXPECT_TRUE(json.at("max_abs_error").is_null());
  EXPECT_EQ(json["first_wrong"], Json::parse(R"({"output": "out", "index": [2, 256], "actual": null,
    "actual_text": "-inf", "expected": null, "expected_text": "nan"})"));
  const WrongElement read = decode_case_result(json).first_wrong.value();
  EXPECT_EQ(read.actual, failed.first_wrong->actual);
  EXPECT_TRUE(std::isnan(read.expected));
}

TEST(Json, ToleratesNewFieldsAndStatuses) {
  const Result result = decode_result({{"task", "t"}, {"status", "novel"}, {"extra", 1}});
  EXPECT_EQ(result.task, "t");
  EXPECT_EQ(result.status, Status::not_run);
}

TEST(Json, NamesWhatItCannotRead) {
  const std::pair<const char*, const char*> documents[] = {
      {"[]", "'schema' is missing"},
      {R"({"schema": 2})", "schema 2"},
      {R"({"schema": 1, "seed": -1})", "seed: -1 is out of range"},
      {R"({"schema": 1, "results": [{"task": "t"}]})", "'status' is missing"},
      {R"({"schema": 1, "results": [{"task": 3}]})", "results: task: expected a string"}};
  for (const auto& document : documents) {
    EXPECT_THAT([&] { decode_run(Json::parse(document.first)); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(document.second)));
  }
}

TEST(Json, TextIsValidWhateverTheBytes) {
  EXPECT_EQ(to_text({{"path", "a\xff\n"}}, -1), "{\"path\":\"a\xef\xbf\xbd\\n\"}\n");
}

TEST(Json, ListsCasesAndBrokenTasks) {
  const TaskListing listed{.task = "good", .cases = {{passed_case(), 64}}};
  const TaskListing broken{.task = "bad", .error = "why"};
  EXPECT_EQ(Json::parse(listing_json({listed, broken}))["tasks"], Json::parse(R"([
    {"task": "good", "cases": [{"name": "large", "kind": "listed", "dims": {"B": 1024, "D": 16384},
                                "shapes": {"x": [1024, 16384], "out": []}, "bytes": 64}],
     "description": "", "dtypes": [], "vary": {}},
    {"task": "bad", "cases": [], "status": "task_error", "message": "why"}])"));
}

TEST(Json, ChecksHaveTheirHeaderAndNoSeed) {
  const Json json = Json::parse(checks_json({uncompiled_result()}, {{"arch", "gfx942"}}));
  EXPECT_EQ(json["arch"], "gfx942");
  EXPECT_EQ(json["results"][0]["diagnostics"][0]["line"], 12);
  EXPECT_EQ(json["summary"]["passed"], 0);
  EXPECT_FALSE(json.contains("seed"));
}

}  // namespace
}  // namespace kbench::test
