#include "kbench/task/listing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "cases.h"
#include "kbench/core/ascii.h"

namespace kbench {
namespace {

std::vector<std::string> one_line_texts(const std::vector<Expression>& expressions) {
  std::vector<std::string> texts;
  for (const Expression& expression : expressions) {
    std::string& text = texts.emplace_back(expression.text());
    std::replace_if(text.begin(), text.end(), ascii::is_space, ' ');
  }
  return texts;
}

std::string init_text(const InitSpec& init) {
  const std::string& word = init_words().at(static_cast<std::size_t>(init.kind));
  if (init.numbers.empty()) return init.kind == Init::Kind::normal ? "normal(0, 1)" : word;
  return fmt::format("{}({})", word, fmt::join(one_line_texts(init.numbers), ", "));
}

std::size_t total_bytes(const Case& which) {
  std::size_t bytes = 0;
  for (const auto* group : {&which.inputs, &which.outputs}) {
    for (const CaseTensor& tensor : *group) {
      const std::size_t room = std::numeric_limits<std::size_t>::max() - bytes;
      bytes += tensor.updates ? 0 : std::min(span_bytes(tensor), room);
    }
  }
  return bytes;
}

ListedTensor listed_tensor(const TensorSpec& tensor) {
  return {.name = tensor.name,
          .dtype = tensor.dtype,
          .shape = one_line_texts(tensor.shape),
          .rtol = tensor.tolerance.rtol,
          .atol = tensor.tolerance.atol,
          .outliers = tensor.tolerance.outliers,
          .strides = one_line_texts(tensor.strides.value_or(std::vector<Expression>{})),
          .is_own_fp8 = tensor.is_own_fp8,
          .is_in_place = tensor.updates.has_value(),
          .may_be_nan = tensor.may_be_nan};
}

}  // namespace

TaskListing listing_of(const Task& task) {
  const TaskSchema& schema = *task.schema;
  TaskListing listing{.task = task.id, .description = task.description, .dtypes = task.dtypes};
  for (const TensorSpec& input : schema.inputs)
    listing.inputs.emplace_back(listed_tensor(input)).init = init_text(input.init);
  for (const TensorSpec& output : schema.outputs) listing.outputs.push_back(listed_tensor(output));
  if (schema.prepare) listing.prepare = schema.prepare->function;
  if (schema.observe) listing.observe = schema.observe->function;
  for (const Case& one : written_cases(schema, {task.dtypes.front()})) {
    listing.cases.push_back({blank_result(one), total_bytes(one)});
  }
  for (const VarySpec& range : schema.vary) {
    listing.vary.push_back({range.name, range.low, range.high, range.step});
  }
  return listing;
}

}  // namespace kbench
