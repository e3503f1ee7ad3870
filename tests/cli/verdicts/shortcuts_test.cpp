#include <algorithm>

#include "driver.h"

// Each file in tests/shortcuts lists edits that make a shipped kernel take a shortcut: `task`,
// `shortcut` (what it does), and `edits`, each a `file` below tasks/ with a `find` and a `replace`.
namespace kbench::test {
namespace {

constexpr const char* kShortcutFolder = KBENCH_SOURCE_DIR "/tests/shortcuts";

Words shortcut_groups() {
  Words groups;
  for (const auto& file : std::filesystem::directory_iterator(kShortcutFolder)) {
    if (file.path().extension() == ".json") groups.push_back(file.path().stem());
  }
  std::sort(groups.begin(), groups.end());
  return groups;
}

std::string with_edit(std::string text, const json& edit) {
  const std::string find = edit.at("find");
  const std::string replace = edit.at("replace");
  std::size_t at = text.find(find);
  if (find.empty() || at == std::string::npos) throw std::runtime_error("no match: " + edit.dump());
  for (; at != std::string::npos; at = text.find(find, at + replace.size())) {
    text.replace(at, find.size(), replace);
  }
  return text;
}

// The copy lies below a folder named `tasks`, so it keeps its id and with that its draws.
std::string task_with_shortcut(const ScratchFolder& scratch, std::size_t number,
                               const json& shortcut) {
  namespace fs = std::filesystem;
  const fs::path copy = scratch.path() / std::to_string(number) / "tasks";
  for (const std::string& folder : Words{"common", text_of(shortcut, "task")}) {
    fs::create_directories(copy / folder);
    fs::copy(fs::path(KBENCH_SOURCE_DIR) / "tasks" / folder, copy / folder,
             fs::copy_options::recursive);
  }
  for (const json& edit : shortcut.at("edits")) {
    const fs::path file = copy / text_of(edit, "file");
    scratch.write(file, with_edit(file_bytes(file), edit));
  }
  return copy / text_of(shortcut, "task");
}

class Shortcuts : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, Shortcuts, testing::ValuesIn(shortcut_groups()), [](const auto& group) {
  std::string name = group.param;
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
});

TEST_P(Shortcuts, AreWrong) {
  const json shortcuts =
      json::parse(file_bytes(std::filesystem::path(kShortcutFolder) / (GetParam() + ".json")));
  ASSERT_FALSE(shortcuts.empty());
  const ScratchFolder scratch;
  Words tasks;
  for (const json& shortcut : shortcuts) {
    tasks.push_back(task_with_shortcut(scratch, tasks.size(), shortcut));
  }

  const json results = results_of(judge_on_cpu(tasks + Words{"--seed", "1", "--fail-fast"}));
  ASSERT_EQ(results.size(), shortcuts.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    SCOPED_TRACE(text_of(shortcuts[i], "task") + " " + text_of(shortcuts[i], "shortcut"));
    EXPECT_EQ(results[i].at("status"), "wrong") << results[i].at("message");
    EXPECT_THAT(text_of(results[i], "reason"), testing::AnyOf("mismatch", "nan", "l2_error"));
  }
}

}  // namespace
}  // namespace kbench::test
