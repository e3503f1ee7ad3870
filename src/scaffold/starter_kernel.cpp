#include "starter_kernel.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <sstream>
#include <utility>

#include "identifiers.h"
#include "kbench/core/expression.h"
#include "kbench/report/listing.h"
#include "kbench/task/listing.h"
#include "templates.h"

namespace kbench {
namespace {

struct StarterParameter {
  std::string type;
  std::string name;
  std::string argument;  // In the launch.
  std::string note;
};

// Anyone's text as a comment. A backslash at its end would swallow the next line.
std::string line_comment(std::string_view text) {
  std::string line = "// " + printable(text);
  line.erase(line.find_last_not_of(' ') + 1);
  return line + (line.ends_with('\\') || line.ends_with("?\?/") ? " //\n" : "\n");
}

std::string commented(const std::string& text) {
  std::string comment;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) comment += line_comment(line);
  return comment;
}

// Indented, without imports and blank lines.
std::string formula_of(const Task& task) {
  constexpr std::size_t kMostBytes = 16384;
  std::string formula;
  std::istringstream lines(task.reference_source);
  for (std::string line; std::getline(lines, line);) {
    if (line.empty() || line.starts_with("import ") || line.starts_with("from ")) continue;
    if (formula.size() + line.size() > kMostBytes) return formula + "  ...\n";
    formula += "  " + line + "\n";
  }
  return formula;
}

std::string number_range(const std::vector<Value>& values) {
  const auto [least, most] = std::minmax_element(
      values.begin(), values.end(), [](Value a, Value b) { return to_double(a) < to_double(b); });
  return *least == *most ? to_string(*least) : to_string(*least) + " to " + to_string(*most);
}

StarterParameter number_parameter(std::string name, std::string argument,
                                  const std::vector<Value>& values) {
  bool is_real = false;
  bool is_huge = false;
  for (const Value& value : values) {
    is_real = is_real || std::holds_alternative<double>(value);
    is_huge = is_huge || std::abs(to_double(value)) > std::numeric_limits<float>::max();
  }
  const char* real_type = is_huge ? "double" : "float";
  return {is_real ? real_type : "int64_t", std::move(name), std::move(argument),
          number_range(values)};
}

// A list gives each of its sizes, or their product if its length varies.
std::vector<StarterParameter> list_parameters(const std::string& name,
                                              const std::vector<Shape>& lists) {
  const std::size_t length = lists.front().size();
  const auto differs = [length](const Shape& list) { return list.size() != length; };
  if (std::any_of(lists.begin(), lists.end(), differs)) {
    return {{"int64_t", name + "_product", "numel(" + name + ")", "of the sizes in " + name}};
  }
  std::vector<StarterParameter> parameters;
  for (std::size_t axis = 0; axis < length; ++axis) {
    std::vector<Value> sizes;
    sizes.reserve(lists.size());
    for (const Shape& list : lists) sizes.emplace_back(list[axis]);
    parameters.push_back(number_parameter(fmt::format("{}{}", name, axis),
                                          fmt::format("size({}, {})", name, axis), sizes));
  }
  return parameters;
}

// Nothing for a dim that some case lacks, since one launch serves them all.
std::vector<StarterParameter> dim_parameters(const std::string& name, const TaskListing& task) {
  std::vector<Value> numbers;
  std::vector<Shape> lists;
  for (const ListedCase& one : task.cases) {
    const Dim* dim = find_dim(one.blank.dims, name);
    if (dim == nullptr) return {};
    if (const auto* whole = std::get_if<std::int64_t>(&dim->value)) numbers.emplace_back(*whole);
    if (const auto* real = std::get_if<double>(&dim->value)) numbers.emplace_back(*real);
    if (const auto* list = std::get_if<Shape>(&dim->value)) lists.push_back(*list);
  }
  if (lists.empty()) return {number_parameter(name, name, numbers)};
  return numbers.empty() ? list_parameters(name, lists) : std::vector<StarterParameter>{};
}

std::string declarations_of(const std::vector<StarterParameter>& parameters) {
  std::size_t width = 0;
  for (const StarterParameter& one : parameters) {
    width = std::max(width, one.type.size() + one.name.size() + 2);
  }
  std::string lines;
  for (const StarterParameter& one : parameters) {
    const std::string code = one.type + " " + one.name + (&one == &parameters.back() ? "" : ",");
    lines += fmt::format("    {:{}}  {}", code, width, line_comment(one.note));
  }
  return lines;
}

std::string arguments_of(const std::vector<StarterParameter>& parameters) {
  constexpr std::size_t kWidth = 90;
  std::string lines;
  std::string line;
  for (const StarterParameter& one : parameters) {
    if (!line.empty()) line += ", ";
    if (!line.empty() && line.size() + one.argument.size() > kWidth) {
      lines += std::exchange(line, "") + "\\\n    ";
    }
    line += one.argument;
  }
  return lines + line;
}

class StarterWriter {
 public:
  explicit StarterWriter(const Task& task) : task_(task), listing_(listing_of(task)) {
    // The task's own names are claimed first, so that they keep their spelling.
    for (const auto* group : {&listing_.inputs, &listing_.outputs}) {
      for (const ListedTensor& tensor : *group) {
        parameters_.push_back({"", names_.claim(tensor.name), tensor.name, symbolic_shape(tensor)});
      }
    }
    for (const Dim& dim : listing_.cases.front().blank.dims) {
      for (StarterParameter& parameter : dim_parameters(dim.name, listing_)) {
        parameter.name = names_.claim(parameter.name);
        parameters_.push_back(std::move(parameter));
      }
    }
    auto parameter = parameters_.begin();
    for (const ListedTensor& input : listing_.inputs) {
      (parameter++)->type = "const " + pointer_to(input);
    }
    for (const ListedTensor& output : listing_.outputs) (parameter++)->type = pointer_to(output);
    const std::string& output = listing_.outputs.front().name;
    parameters_.push_back(
        {"int64_t", names_.claim("count"), "numel(" + output + ")", "the elements of " + output});
  }

  std::string write() {
    const std::string title =
        task_.id + (task_.description.empty() ? "" : ": " + task_.description);
    const std::string folder = std::filesystem::path(task_.id).filename();
    return fmt::format(
        fmt::runtime(template_file("starter.hip.in")), fmt::arg("title", commented(title)),
        fmt::arg("formula", commented(formula_of(task_))), fmt::arg("template", template_head_),
        fmt::arg("template_arguments", template_arguments_),
        fmt::arg("threads", names_.claim("kThreads")), fmt::arg("i", names_.claim("i")),
        fmt::arg("stride", names_.claim("stride")),
        fmt::arg("kernel", names_.claim(folder + "_kernel")),
        fmt::arg("parameters", declarations_of(parameters_)),
        fmt::arg("arguments", arguments_of(parameters_)),
        fmt::arg("output", parameters_[listing_.inputs.size()].name),
        fmt::arg("count", parameters_.back().name), fmt::arg("numel", parameters_.back().argument));
  }

 private:
  std::string pointer_to(const ListedTensor& tensor) {
    std::string element(cpp_name(tensor.dtype.value_or(task_.dtypes.front())));
    if (!tensor.dtype && task_.dtypes.size() > 1) {
      if (type_parameter_.empty()) {
        type_parameter_ = names_.claim("T");
        template_head_ = "template <class " + type_parameter_ + ">\n";
        template_arguments_ = "<dtype(" + tensor.name + ")>";
      }
      element = type_parameter_;
    }
    return element + "* __restrict__";
  }

  const Task& task_;
  TaskListing listing_;
  Identifiers names_;
  std::vector<StarterParameter> parameters_;  // The inputs, the outputs, the dims, then a count.
  std::string type_parameter_;                // These three are empty unless it is a template.
  std::string template_head_;
  std::string template_arguments_;
};

}  // namespace

std::string starter_kernel(const Task& task) { return StarterWriter(task).write(); }

}  // namespace kbench
