#pragma once

#include <array>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace kbench::python {

// Python's integers have no bounds. A result beyond these is refused.
__extension__ using Int = __int128;

// clang-format off
enum class Op {
  bit_or, bit_xor, bit_and, shift_left, shift_right, add, subtract, multiply, divide, floor_divide,
  remainder, matmul, power, less, less_equal, greater, greater_equal, equal, not_equal, in, not_in,
  is, is_not
};

struct OpSyntax {
  std::string_view symbol;
  int precedence = 0;  // Of those that group from the left.
};

inline constexpr std::array<OpSyntax, 23> kOps{{
    {"|", 1}, {"^", 2}, {"&", 3}, {"<<", 4}, {">>", 4}, {"+", 5}, {"-", 5}, {"*", 6}, {"/", 6},
    {"//", 6}, {"%", 6}, {"@", 6}, {"**"}, {"<"}, {"<="}, {">"}, {">="}, {"=="}, {"!="}, {"in"},
    {"not in"}, {"is"}, {"is not"}}};
// clang-format on

inline const OpSyntax& syntax_of(Op op) { return kOps.at(static_cast<std::size_t>(op)); }

// A `class` statement assigns what this gives for its name, bases, methods and constants.
inline constexpr std::string_view kClassMaker = "class.make";

struct Function;

struct Expression {
  enum class Kind {
    none,
    ellipsis,
    boolean,        // whole
    integer,        // whole
    real,           // real
    imaginary,      // real
    string,         // text
    message,        // text
    name,           // text
    imported,       // text: a dotted name
    tuple,          // items
    list,           // items
    dict,           // a tuple of a key and a value for each entry
    starred,        // operand
    keyword,        // operand; text, which is empty for `**`
    unary,          // operand; text
    binary,         // left, right; op
    logical,        // left, right; text
    comparison,     // first operand, then links
    link,           // operand; op
    conditional,    // condition, if true, if false
    attribute,      // owner; text
    subscript,      // owner, index
    slice,          // start, stop, step
    call,           // callee, arguments
    function,       // a keyword for each default; function
    comprehension,  // element, clauses; text: the closing bracket
    clause,         // target, iterable, conditions
  };
  Kind kind = Kind::none;
  int line = 0;
  std::string text;
  std::vector<Expression> parts;
  Op op = Op::add;
  int height = 1;
  double real = 0;
  Int whole = 0;
  std::shared_ptr<const Function> function;
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  // `def` and `import` are assignments.
  enum class Kind {
    expression,  // value
    assign,      // value, targets
    augment,     // target, value; op
    remove,      // targets
    branch,      // condition; body, otherwise
    for_loop,    // target, iterable; body, otherwise
    while_loop,  // condition; body, otherwise
    check,       // condition, message
    give_back,   // value
    break_loop,
    continue_loop,
  };
  Kind kind = Kind::expression;
  int line = 0;
  std::vector<Expression> parts;
  Op op = Op::add;
  Block body;
  Block otherwise;
  std::vector<std::string> last_uses;  // Variables that nothing reads after this statement.
};

struct Parameter {
  enum class Kind { positional, keyword_only, rest, other_keywords };
  std::string name;
  Kind kind = Kind::positional;
  std::string annotation;  // Such as "int", "list" or "Tensor"; may be empty.
  bool has_default = false;
};

using Names = std::set<std::string, std::less<>>;

struct Function {
  std::string name;
  int line = 0;
  std::vector<Parameter> parameters;
  Block body;
  Names locals;
};

}  // namespace kbench::python
