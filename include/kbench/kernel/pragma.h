#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "kbench/core/error.h"
#include "kbench/core/expression.h"

// The pragmas of a kernel file as written. Their names get a meaning only with a task's cases.
namespace kbench {

// dtype(t)
struct DTypeOf {
  std::string tensor;
};

// A lone name among template arguments: a dim or a `let` if there is one, and otherwise C++'s.
struct BareName {
  std::string name;
};

// Joined, the pieces spell a template argument list with its brackets. A string is taken as it is.
using TemplatePiece = std::variant<std::string, BareName, DTypeOf, Expression>;

struct PointerOffset {
  Expression elements;
  std::optional<Expression> element_bytes;  // Of the cast in force; unset for the buffer's type.
};

struct PointerArgument {
  std::string buffer;  // Empty for nullptr.
  bool is_cast = false;
  std::vector<PointerOffset> offsets;
};

// `n + 1` has both readings until it is known whether `n` is a buffer.
struct LaunchArgument {
  std::string text;
  std::optional<PointerArgument> pointer;
  std::optional<Expression> number;
  bool is_braced = false;  // A struct or a vector, which has neither reading.
  std::vector<LaunchArgument> fields;
};

struct LaunchPragma {
  std::string kernel;
  std::vector<TemplatePiece> template_arguments;
  std::vector<Expression> grid;  // One to three axes, like the block.
  std::vector<Expression> block;
  Expression shared_bytes;
  std::vector<LaunchArgument> arguments;
  std::optional<Expression> condition;
};

struct ScratchPragma {
  std::variant<std::string, DTypeOf> type;
  std::string name;
  Expression count;
};

struct ZeroPragma {
  std::string buffer;
};

struct CopyPragma {
  std::string to;
  std::string from;
};

struct LetPragma {
  std::string name;
  Expression value;
};

// The pragmas up to the next EndPragma run `count` times.
struct ForPragma {
  std::string index;
  Expression count;
};

struct EndPragma {};

struct OptionPragma {
  std::vector<std::string> words;
};

struct RequirePragma {
  Expression condition;
};

struct TunePragma {
  std::string name;
  std::vector<std::string> values;  // At least one.
};

struct Pragma {
  using Action = std::variant<LaunchPragma, ScratchPragma, ZeroPragma, CopyPragma, LetPragma,
                              ForPragma, EndPragma, OptionPragma, RequirePragma, TunePragma>;
  Action action;
  Location where;

  // Null if it is another kind.
  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&action);
  }
};

}  // namespace kbench
