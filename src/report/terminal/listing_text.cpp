#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "kbench/report/listing.h"
#include "table.h"

namespace kbench {
namespace {

using namespace report;

std::string dtype_list(const TaskListing& task) {
  std::vector<std::string_view> names;
  names.reserve(task.dtypes.size());
  for (const DType type : task.dtypes) names.push_back(to_string(type));
  return fmt::format("{}", fmt::join(names, "|"));
}

Row task_row(const TaskListing& task) {
  std::size_t listed = 0;
  std::size_t largest = 0;
  for (const ListedCase& one : task.cases) {
    if (one.blank.kind == CaseKind::listed) ++listed;
    largest = std::max(largest, one.bytes);
  }
  return {{task.task},
          {dtype_list(task)},
          {std::to_string(listed)},
          {format_bytes(largest)},
          {task.description.substr(0, task.description.find('\n'))}};
}

std::string listed_tensor_table(const TaskListing& task, TextStyle style) {
  Table table{{{"Tensor"}, {"Role"}, {"Type"}, {"Shape"}, {"Init"}}};
  for (const auto* group : {&task.inputs, &task.outputs}) {
    for (const ListedTensor& tensor : *group) {
      table.rows.push_back({{tensor.name},
                            {group == &task.inputs ? "input"
                             : tensor.is_in_place  ? "output, in place"
                                                   : "output"},
                            {tensor.dtype_name().value_or(dtype_list(task))},
                            {symbolic_shape(tensor)},
                            {tensor.init}});
    }
  }
  return format_table(table, style);
}

std::string listed_case_table(const TaskListing& task, TextStyle style) {
  Table table{{{"Case"}, {"Kind"}, {"Size", Align::right}, {"Dims"}}};
  for (const ListedCase& one : task.cases) {
    const CaseResult& blank = one.blank;
    const bool unscored = blank.kind == CaseKind::listed && !blank.scored;
    table.rows.push_back({{blank.name},
                          {unscored ? "unscored" : std::string(to_string(blank.kind))},
                          {format_bytes(one.bytes)},
                          {to_string(blank.dims)}});
  }
  return format_table(table, style);
}

std::string listed_ranges(const TaskListing& task) {
  std::string lines;
  for (const ListedRange& range : task.vary) {
    lines += fmt::format("{} from {} to {}{}\n", range.dim, range.low, range.high,
                         range.step == 1 ? "" : fmt::format(" in steps of {}", range.step));
  }
  return lines.empty() ? "nothing, so there are no hidden cases" : lines;
}

std::string listed_tolerances(const TaskListing& task) {
  std::string lines;
  for (const ListedTensor& output : task.outputs) {
    lines +=
        fmt::format("{}: rtol {}, atol {}", output.name,
                    output.rtol ? fmt::to_string(*output.rtol) : "as the type's default",
                    output.atol ? fmt::to_string(*output.atol) : "up to rtol * rms(reference)");
    if (output.outliers > 0) lines += fmt::format(", outliers {}", output.outliers);
    lines += output.may_be_nan ? ", NaN where the reference is\n" : "\n";
  }
  return lines;
}

}  // namespace

std::string symbolic_shape(const ListedTensor& tensor) {
  const std::string shape = fmt::format("[{}]", fmt::join(tensor.shape, ", "));
  return tensor.strides.empty()
             ? shape
             : fmt::format("{}, strides [{}]", shape, fmt::join(tensor.strides, ", "));
}

std::string format_task_table(const std::vector<TaskListing>& tasks, TextStyle style) {
  constexpr auto kRight = Align::right;
  Table table{{{"Task"}, {"Types"}, {"Cases", kRight}, {"Largest", kRight}, {"Description"}}};
  for (const TaskListing& task : tasks) {
    if (task.error.empty()) table.rows.push_back(task_row(task));
  }
  return format_table(table, style);
}

std::string format_task_details(const TaskListing& task, TextStyle style) {
  std::string hooks;
  if (task.prepare) hooks += labelled("Prepare", *task.prepare + "() makes the inputs", style);
  if (task.observe)
    hooks += labelled("Observe", *task.observe + "() gives what is compared", style);
  return fmt::format("{}\n{}\n{}\n{}\n{}{}{}", paint(task.task, Ink::bold, style),
                     labelled("Description", task.description, style),
                     listed_tensor_table(task, style), listed_case_table(task, style),
                     labelled("Vary", listed_ranges(task), style),
                     labelled("Tolerance", listed_tolerances(task), style), hooks);
}

}  // namespace kbench
