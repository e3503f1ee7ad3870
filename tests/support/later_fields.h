#pragma once

namespace kbench::test {

// Takes from a result's JSON the fields that the first release did not write.
inline void erase_later_fields(auto& result) {
  for (const char* name :
       {"settings", "task_sha256", "task_origin", "form", "launches", "library_ops",
        "library_share", "listed_cases_not_run", "attention_backends"}) {
    result.erase(name);
  }
  for (auto& kernel : result.at("resources")) {
    kernel.erase("agprs");
    kernel.erase("waves_per_simd");
  }
  for (auto& one : result.at("cases")) {
    one.erase("library_share");
    one.erase("library_only");
    one.erase("attention_backends");
    one.erase("compute_units");
  }
}

}  // namespace kbench::test
