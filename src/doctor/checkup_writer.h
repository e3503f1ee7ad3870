#pragma once

#include <nlohmann/json.hpp>

#include "check_table.h"
#include "kbench/device/gpu_device.h"
#include "kbench/doctor/doctor.h"
#include "kbench/results/json.h"

namespace kbench {

// Puts each thing that the doctor learns into both forms of the report.
class CheckupWriter {
 public:
  CheckupWriter();

  // The system, LibTorch, and each compiler and runtime.
  void look_at_machine();
  // `failure` says why there is no device, if there is none.
  void add_conformance(const Run& run, const std::string& failure);
  void add_check(const Check& check, const Finding& finding);

  [[nodiscard]] Checkup finish() const;

 private:
  void look_at_system();
  void look_at_libtorch();
  void look_at_compiler(const char* key, const char* label, Platform platform);
  void look_at_runtime(const char* key, const char* label, const GpuSurvey& survey);
  void row(std::string_view label, std::string_view finding);

  Json json_;
  Json checks_ = Json::array();
  std::string text_;
  bool healthy_ = true;
};

}  // namespace kbench
