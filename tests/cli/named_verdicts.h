#pragma once

#include "driver.h"

// Folders of candidates whose names start with their right verdicts.
namespace kbench::test {

// The folder's task, and --kernel for each of its candidates.
inline Words samples_in(const std::string& path) {
  const auto folder = std::filesystem::path(KBENCH_SOURCE_DIR) / path;
  Words arguments{exists(folder / "problem.py") ? folder / "problem.py" : folder};
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().stem().string().find('-') == std::string::npos) continue;
    arguments.insert(arguments.end(), {"--kernel", entry.path()});
  }
  return arguments;
}

inline std::string file_name_of(const json& result) {
  return std::filesystem::path(text_of(result, "kernel")).filename();
}

inline std::string named_verdict(const json& result) {
  const std::string name = file_name_of(result);
  return name.substr(0, name.find('-'));
}

// By their files' names.
inline std::map<std::string, json> expect_named_verdicts(const Outcome& outcome,
                                                         std::size_t count) {
  std::map<std::string, json> results;
  for (const json& result : results_of(outcome)) {
    const std::string named = named_verdict(result);
    EXPECT_EQ(result.at("status"), named == "refused" ? "wrong" : named)
        << file_name_of(result) << ": " << result.at("message");
    results[file_name_of(result)] = result;
  }
  EXPECT_EQ(results.size(), count);
  return results;
}

}  // namespace kbench::test
