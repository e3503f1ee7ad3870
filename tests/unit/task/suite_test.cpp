#include <fmt/format.h>
#include <gmock/gmock.h>

#include <regex>

#include "kbench/core/expression.h"
#include "kbench/task/discovery.h"
#include "kbench/task/task.h"
#include "suite_sizes.h"

namespace kbench::test {
namespace {

class CaseLetters : public Scope {
 public:
  CaseLetters(std::string letters, Shape numbers)
      : letters_(std::move(letters)), numbers_(std::move(numbers)) {}

  [[nodiscard]] std::optional<Value> value(std::string_view name) const override {
    return numbers_.at(letters_.find(name));
  }

 private:
  std::string letters_;
  Shape numbers_;
};

// "x[B,H-2] -> [B]" becomes "x[4,126] -> [4]".
std::string published_tensors(const PublishedTask& task, const Shape& numbers) {
  const std::regex extent(R"(([\[,])([^,\]]+))");
  std::string done;
  std::string rest = task.tensors;
  for (std::smatch match; std::regex_search(rest, match, extent); rest = match.suffix()) {
    Shape extents = numbers;
    if (match[2] != "*") {
      const CaseLetters letters(task.letters, numbers);
      extents = {Expression::parse(match.str(2), {}).evaluate_integer(letters)};
    }
    done += fmt::format("{}{}{}", match.prefix().str(), match.str(1), fmt::join(extents, ","));
  }
  return done + rest;
}

std::string declared_tensors(const Case& which) {
  const auto describe = [&](const CaseTensor& tensor) {
    const std::string type =
        tensor.dtype == which.dtype ? "" : fmt::format(":{}", to_string(tensor.dtype));
    return fmt::format("{}[{}]", type, fmt::join(tensor.shape, ","));
  };
  std::string text;
  for (const CaseTensor& input : which.inputs) text += input.name + describe(input) + " ";
  text += "->";
  for (const CaseTensor& output : which.outputs) text += " " + describe(output);
  return text;
}

std::size_t bytes_of_case(const Case& which) {
  std::size_t bytes = 0;
  for (const CaseTensor& input : which.inputs) bytes += byte_size(input.shape, input.dtype);
  for (const CaseTensor& output : which.outputs) bytes += byte_size(output.shape, output.dtype);
  return bytes;
}

void expect_as_published(const PublishedTask& published, DType dtype) {
  const Task task = load_task(KBENCH_SOURCE_DIR "/tasks/" + published.id + "/config.yaml");
  ASSERT_EQ(task.dtypes.front(), dtype);
  std::vector<Case> listed = make_cases(task, dtype, 1);
  std::erase_if(listed, [](const Case& which) { return which.kind != CaseKind::listed; });
  ASSERT_EQ(listed.size(), 5U);

  const std::size_t unpublished = listed.size() - published.cases.size();
  for (std::size_t i = 0; i < listed.size(); ++i) {
    SCOPED_TRACE(listed[i].name);
    if (i < unpublished) {
      EXPECT_LT(bytes_of_case(listed[i]), bytes_of_case(listed.back()));
      continue;
    }
    EXPECT_EQ(declared_tensors(listed[i]),
              published_tensors(published, published.cases[i - unpublished]));
    std::istringstream settings(published.settings);
    for (std::string setting; settings >> setting;) {
      EXPECT_THAT(" " + to_string(listed[i].dims) + " ", testing::HasSubstr(" " + setting + " "));
    }
  }
}

void expect_folder_as_published(const std::string& folder, DType dtype,
                                const std::vector<PublishedTask>& tasks) {
  std::vector<std::string> ids;
  for (const auto& config : find_tasks({KBENCH_SOURCE_DIR "/tasks/" + folder})) {
    ids.push_back(task_id(config));
  }
  EXPECT_EQ(ids.size(), tasks.size()) << testing::PrintToString(ids);
  for (const PublishedTask& task : tasks) {
    SCOPED_TRACE(task.id);
    EXPECT_NO_THROW(expect_as_published(task, dtype));
  }
}

TEST(Suite, HasThePublishedTasksTensorsAndSizes) {
  expect_folder_as_published("level1", DType::fp32, published_level1());
  expect_folder_as_published("level2", DType::fp32, published_level2());
  expect_folder_as_published("level3", DType::fp32, published_level3());
  expect_folder_as_published("level4", DType::fp32, published_level4());
  for (const auto& [dtype, task] : published_backward()) expect_as_published(task, dtype);
  expect_folder_as_published("llm", DType::bf16, published_llm());
  expect_folder_as_published("serving", DType::bf16, published_serving());
  expect_folder_as_published("validation", DType::fp16, published_validation());
}

}  // namespace
}  // namespace kbench::test
