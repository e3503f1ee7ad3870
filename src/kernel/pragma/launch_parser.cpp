#include <algorithm>

#include "pragma_parser.h"
#include "pragma_text.h"

namespace kbench {
namespace {

// A number, dim3(x, y, z), dim3{x, y, z} or {x, y, z}.
std::vector<Expression> parse_extent(std::string_view text, const Location& where) {
  std::string_view rest = text;
  const std::string_view name = take_name(rest);
  const bool braced = rest.starts_with('{');
  if (name != "dim3" && !(name.empty() && braced)) return {Expression::parse(text, where)};

  std::vector<Expression> axes;
  const std::string_view inside = take_brackets(rest, braced ? '{' : '(').value_or("");
  for (const std::string_view axis : split_outside_brackets(inside, ",")) {
    axes.push_back(Expression::parse(axis, where));
  }
  if (axes.empty() || axes.size() > 3 || !rest.empty()) {
    throw InputError(where, "a grid or block is a number, or dim3 with one to three numbers");
  }
  return axes;
}

bool read_kernel_name(std::string_view text, const Location& where, LaunchPragma& launch) {
  const std::size_t open = text.find('<');
  const std::string_view name = ascii::trim(text.substr(0, open));
  if (!is_qualified_name(name)) return false;
  launch.kernel = name;
  std::erase(launch.kernel, ' ');
  if (open == std::string_view::npos) return true;
  if (!text.ends_with('>')) return false;
  launch.template_arguments =
      parse_template_arguments(text.substr(open + 1, text.size() - open - 2), where);
  return true;
}

bool read_configuration(std::string_view text, const Location& where, LaunchPragma& launch) {
  const std::vector<std::string_view> parts = split_outside_brackets(text, ",");
  if (parts.size() < 2 || parts.size() > 4) return false;
  if (parts.size() == 4 && parts[3] != "0" && parts[3] != "nullptr") {
    throw InputError(where, "a launch takes no stream: kbench runs every launch on its own");
  }
  launch.grid = parse_extent(parts[0], where);
  launch.block = parse_extent(parts[1], where);
  if (parts.size() > 2) launch.shared_bytes = Expression::parse(parts[2], where);
  return true;
}

}  // namespace

std::optional<LaunchPragma> parse_launch(std::string_view text, const Location& where) {
  LaunchPragma launch;
  const std::size_t open = find_outside_brackets(text, "<<<");
  if (open == std::string_view::npos) return std::nullopt;
  if (!read_kernel_name(ascii::trim(text.substr(0, open)), where, launch)) return std::nullopt;

  text.remove_prefix(open + 3);
  const std::size_t close = find_outside_brackets(text, ">>>");
  if (close == std::string_view::npos) return std::nullopt;
  if (!read_configuration(text.substr(0, close), where, launch)) return std::nullopt;

  text = ascii::trim(text.substr(close + 3));
  const auto arguments = take_brackets(text, '(');
  if (!arguments) return std::nullopt;
  for (const std::string_view argument : split_outside_brackets(*arguments, ",")) {
    launch.arguments.push_back(parse_launch_argument(argument, where));
  }

  if (text.empty()) return launch;
  if (take_name(text) != "if" || text.empty()) return std::nullopt;
  launch.condition = Expression::parse(text, where);
  return launch;
}

}  // namespace kbench
