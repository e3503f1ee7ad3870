#pragma once

#include <gmock/gmock.h>

#include <sstream>

#include "kbench/kernel/kernel_file.h"
#include "kbench/plan/program.h"

namespace kbench::test {

// x and out are fp32 [B, D]; index is int64 [B].
inline Case sized_case(std::int64_t rows, std::int64_t columns) {
  Case which;
  which.dims = {{"B", rows}, {"D", columns}, {"S", Shape{2, 3}}};
  which.inputs = {{"x", DType::fp32, {rows, columns}}, {"index", DType::int64, {rows}}};
  which.outputs = {{"out", DType::fp32, {rows, columns}}};
  return which;
}

inline std::vector<Case> two_cases() { return {sized_case(4, 100), sized_case(8, 100)}; }

// The pragmas, one a line and without their `#pragma kbench`, then the source.
inline KernelFile file_with(const std::string& pragmas, const std::string& source) {
  std::istringstream lines(pragmas);
  std::string text;
  for (std::string line; std::getline(lines, line);) text += "#pragma kbench " + line + "\n";
  return parse_kernel_file(text + source, "k.hip", {});
}

// The first case's fate and its message.
inline std::string verdict(const Program& program) {
  if (program.failure) {
    const Diagnostic& first = program.diagnostics.at(0);
    return "compile_error " + to_string(first.where) + ": " + first.message;
  }
  const CasePlan& plan = program.plans.at(0);
  if (!plan.failure) return "ready";
  return std::string(to_string(plan.failure->status)) + " " + plan.failure->message;
}

template <class T>
T field_of(const Blob& blob, std::size_t at = 0) {
  T value{};
  blob.bytes.copy(reinterpret_cast<char*>(&value), sizeof value, at);
  return value;
}

}  // namespace kbench::test
