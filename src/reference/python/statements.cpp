#include "python/statements.h"

#include <algorithm>
#include <utility>

#include "kbench/core/limits.h"
#include "python/class_body.h"
#include "python/line_parser.h"
#include "python/variables.h"

namespace kbench::python {
namespace {

std::string dotted_name(LineParser& line) {
  std::string dotted = line.name();
  while (line.accept(".")) dotted += "." + line.name();
  return dotted;
}

// Gradients are off anyway.
bool only_stops_gradients(const Expression& context) {
  const bool is_call = context.kind == Expression::Kind::call;
  return is_one_of((is_call ? context.parts[0] : context).text, {"no_grad", "inference_mode"});
}

Statement assignment(int line, std::string name, Expression value) {
  Statement made{Statement::Kind::assign, line};
  made.parts.push_back(std::move(value));
  made.parts.push_back({Expression::Kind::name, line, std::move(name)});
  return made;
}

void read_imports(LineParser& line, const std::string& package, Block& block) {
  const int number = line.next().line;
  const bool bracketed = line.accept("(");
  do {
    if (line.next().is(")")) break;
    if (line.accept("*")) {
      if (package == "typing.") return;
      line.fail("name each thing that is imported");
    }
    const std::string dotted = dotted_name(line);
    const bool renamed = line.accept("as");
    const std::string name = renamed ? line.name() : dotted.substr(0, dotted.find('.'));
    block.push_back(assignment(
        number, name, {Expression::Kind::imported, number, package + (renamed ? dotted : name)}));
  } while (line.accept(","));
  if (bracketed) line.expect(")");
}

void read_expression_or_assignment(LineParser& line, Block& block) {
  Statement made{Statement::Kind::expression, line.next().line};
  made.parts.push_back(line.expressions());
  if (const std::optional<Op> op = line.accept_augmented()) {
    made.kind = Statement::Kind::augment;
    made.op = *op;
    made.parts[0] = line.as_target(std::move(made.parts[0]));
    if (is_display(made.parts[0])) line.fail("an augmented assignment has one target");
    made.parts.push_back(line.expressions());
  } else {
    if (line.accept(":")) {
      line.expression();
      if (!line.next().is("=")) return;
    }
    while (line.accept("=")) {
      made.kind = Statement::Kind::assign;
      made.parts.push_back(line.as_target(std::move(made.parts[0])));
      made.parts[0] = line.expressions();
    }
  }
  block.push_back(std::move(made));
}

// Nothing catches an exception, so `raise` is an assertion that fails.
Statement read_raise(LineParser& line) {
  Statement made{Statement::Kind::check, line.next().line};
  Expression raised = line.expression();
  made.parts.emplace_back();
  if (raised.kind == Expression::Kind::call && raised.parts.size() > 1) {
    made.parts.push_back(std::move(raised.parts[1]));
  } else {
    made.parts.push_back({Expression::Kind::message, made.line, "it raises an exception"});
  }
  return made;
}

class BlockParser {
 public:
  BlockParser(std::span<const Line> lines, const std::string& path) : lines_(lines), path_(path) {}

  // Reads the lines that are indented further than `outer`.
  Block read_block(int outer) {
    Block block;
    const int indent = lines_.front().indent;
    while (!lines_.empty() && lines_.front().indent > outer) {
      const bool aligned = lines_.front().indent == indent;
      LineParser line = take_line();
      if (!aligned) line.fail("unexpected indent");
      read_statement(line, indent, block);
    }
    return block;
  }

 private:
  using Kind = Statement::Kind;

  LineParser take_line() {
    const LineParser line(lines_.front(), path_);
    lines_ = lines_.subspan(1);
    return line;
  }

  [[nodiscard]] bool continues_with(std::string_view word, int indent) const {
    return !lines_.empty() && lines_.front().indent == indent && lines_.front().tokens[0].is(word);
  }

  // Each `elif` is one block deeper.
  void descend(const LineParser& line) {
    if (++depth_ <= limits::kReferenceBranches) return;
    line.fail("branches nest deeper than the limit of " +
              std::to_string(limits::kReferenceBranches));
  }

  Block read_body(LineParser& line, int indent) {
    line.expect(":");
    Block body;
    if (!line.at_end()) {
      read_simple_statements(line, body);
      return body;
    }
    if (lines_.empty() || lines_.front().indent <= indent) line.fail("expected an indented block");
    descend(line);
    body = read_block(indent);
    --depth_;
    return body;
  }

  void read_statement(LineParser& line, int indent, Block& block) {
    if (line.accept("if")) {
      block.push_back(read_compound(Kind::branch, line, indent));
    } else if (line.accept("for")) {
      block.push_back(read_compound(Kind::for_loop, line, indent));
    } else if (line.accept("while")) {
      block.push_back(read_compound(Kind::while_loop, line, indent));
    } else if (line.accept("def")) {
      block.push_back(read_function(line, indent));
    } else if (line.accept("class")) {
      block.push_back(read_class(line, indent));
    } else if (line.accept("with")) {
      if (!only_stops_gradients(line.expression())) {
        line.fail("'with' is supported only for torch.no_grad() and torch.inference_mode()");
      }
      for (Statement& inner : read_body(line, indent)) block.push_back(std::move(inner));
    } else if (line.accept("@")) {
      const Expression decorator = line.expression();
      if (!line.at_end() || (!only_stops_gradients(decorator) && decorator.text != "script")) {
        line.fail("this decorator is not supported");
      }
    } else {
      read_simple_statements(line, block);
    }
  }

  Statement read_compound(Kind kind, LineParser& line, int indent) {
    Statement made{kind, line.next().line};
    if (kind == Kind::for_loop) {
      made.parts.push_back(line.targets());
      line.expect("in");
    }
    made.parts.push_back(kind == Kind::for_loop ? line.expressions() : line.expression());
    const bool was_in_loop = std::exchange(in_loop_, in_loop_ || kind != Kind::branch);
    made.body = read_body(line, indent);
    in_loop_ = was_in_loop;
    if (kind == Kind::branch && continues_with("elif", indent)) {
      LineParser next = take_line();
      next.expect("elif");
      descend(next);
      made.otherwise.push_back(read_compound(kind, next, indent));
      --depth_;
    } else if (continues_with("else", indent)) {
      LineParser next = take_line();
      next.expect("else");
      made.otherwise = read_body(next, indent);
    }
    return made;
  }

  Statement read_function(LineParser& line, int indent) {
    Expression made{Expression::Kind::function, line.next().line};
    Function function{line.name(), made.line};
    line.expect("(");
    made.parts = line.parameters(function, ")");
    if (line.accept("->")) line.expression();
    const bool was_in_loop = std::exchange(in_loop_, false);
    function.body = read_body(line, indent);
    in_loop_ = was_in_loop;
    made.function = with_variables_found(std::move(function));
    const Function& defined = *made.function;
    return assignment(defined.line, defined.name, std::move(made));
  }

  Statement read_class(LineParser& line, int indent) {
    const int number = line.next().line;
    const std::string name = line.name();
    Expression bases{Expression::Kind::tuple, number};
    for (bool is_open = line.accept("("); is_open && !line.accept(")");) {
      bases.parts.push_back(line.expression());
      if (!line.next().is(")")) line.expect(",");
    }
    const bool was_in_loop = std::exchange(in_loop_, false);
    Block body = read_body(line, indent);
    in_loop_ = was_in_loop;
    return assignment(number, name, class_of(name, std::move(bases), std::move(body), path_));
  }

  void read_simple_statements(LineParser& line, Block& block) const {
    do {
      read_simple_statement(line, block);
    } while (line.accept(";") && !line.at_end());
    if (!line.at_end()) line.fail_expecting("the end of the line");
  }

  void read_simple_statement(LineParser& line, Block& block) const {
    const int number = line.next().line;
    const auto add = [&](Kind kind) -> std::vector<Expression>& {
      return block.emplace_back(Statement{kind, number}).parts;
    };
    if (line.accept("pass")) return;
    if (line.accept("import")) return read_imports(line, "", block);
    if (line.accept("from")) {
      const std::string package = dotted_name(line) + ".";
      line.expect("import");
      read_imports(line, package, block);
    } else if (line.accept("return")) {
      add(Kind::give_back).push_back(line.at_end() ? Expression{} : line.expressions());
    } else if (line.accept("assert")) {
      std::vector<Expression>& parts = add(Kind::check);
      parts.push_back(line.expression());
      parts.push_back(line.accept(",") ? line.expression() : Expression{});
    } else if (line.accept("raise")) {
      block.push_back(read_raise(line));
    } else if (line.accept("del")) {
      add(Kind::remove).push_back(line.targets());
    } else if (in_loop_ && line.accept("break")) {
      add(Kind::break_loop);
    } else if (in_loop_ && line.accept("continue")) {
      add(Kind::continue_loop);
    } else {
      read_expression_or_assignment(line, block);
    }
  }

  std::span<const Line> lines_;
  const std::string& path_;
  int depth_ = 0;
  bool in_loop_ = false;
};

}  // namespace

Block parse_block(std::span<const Line> lines, const std::string& path) {
  return lines.empty() ? Block{} : BlockParser(lines, path).read_block(-1);
}

}  // namespace kbench::python
