#pragma once

#include <limits>

#include "kbench/results/result.h"

namespace kbench::test {

inline CaseResult passed_case() {
  return {.name = "large",
          .scored = true,
          .dims = {{"B", 1024}, {"D", 16384}},
          .shapes = {{"x", {1024, 16384}}, {"out", {}}},
          .status = Status::passed,
          .elements = 16777216,
          .max_abs_error = 1.2e-9,
          .tolerances = {{"out", 1e-4, 3e-5}},
          .timing = {0.061, 0.040, 1.52, std::pair{1.51, 1.53}, 7}};
}

inline Result passed_result() {
  CaseResult smoke = passed_case();
  smoke.name = "smoke1";
  smoke.kind = CaseKind::smoke;
  smoke.scored = false;
  smoke.dims = {{"B", 3}, {"D", 257}};
  smoke.tolerances[0].atol = 6e-5;
  smoke.timing = {0.004, 1250.0, 0.0000032};
  return {.task = "level1/softmax",
          .kernel = "k.hip",
          .sha256 = "ab12",
          .dtype = "fp32",
          .status = Status::passed,
          .speedup = Speedup{1.52, 1.48},
          .score = 272,
          .resources = {{"softmax<float>", 24, 16, 0, 1024, 0, 256}},
          .cases = {passed_case(), smoke}};
}

inline Result wrong_result() {
  Result result = passed_result();
  CaseResult& failed = result.cases[1];
  result.status = failed.status = Status::wrong;
  result.reason = failed.reason = "mismatch";
  failed.message = "2 of 771 elements are wrong";
  failed.errors = 2;
  failed.first_wrong = {"out", {2, 256}, -std::numeric_limits<double>::infinity(), 0.25};
  failed.timing = {};
  result.message = "smoke1: " + failed.message;
  result.repeat = "kbench run softmax --case smoke1 --seed 7";
  result.speedup.reset();
  result.defines = {{"TILE", "32"}};
  return result;
}

inline Result uncompiled_result() {
  return {.task = "level1/gelu",
          .kernel = "bad.hip",
          .status = Status::compile_error,
          .message = "bad.hip:12: unknown name 'y'",
          .diagnostics = {{{"bad.hip", 12, 8}, "error", "unknown name 'y'", "\té = y;"}}};
}

inline Run run_of(std::vector<Result> results) {
  return {81723, {"gpu", "MI300X", "gfx942", 64}, {{"kbench", "0.1.0"}}, std::move(results)};
}

}  // namespace kbench::test
