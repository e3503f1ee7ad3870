#include <random>
#include <sstream>

#include "unit/kernel/parse.h"

// A pragma is made together with what it should parse to, and then spelt in many ways.
namespace kbench::test {
namespace {

struct Sample {
  std::string tokens;  // With a space between each two.
  std::string meaning;

  void add(const Sample& more) {
    tokens += " " + more.tokens;
    meaning += more.meaning;
  }
};

std::string squeezed(std::string text) {
  std::erase(text, ' ');
  return text;
}

std::string field(const std::string& text) { return squeezed(text) + "|"; }

struct Meaning {
  std::string operator()(const std::string& text) const { return squeezed(text); }
  std::string operator()(const BareName& name) const { return "name:" + squeezed(name.name); }
  std::string operator()(const DTypeOf& type) const { return "dtype:" + type.tensor; }
  std::string operator()(const Expression& value) const { return field(value.text()); }
  std::string operator()(const ZeroPragma& zero) const { return "zero|" + zero.buffer; }
  std::string operator()(const CopyPragma& copy) const { return field(copy.to) + copy.from; }
  std::string operator()(const LetPragma& let) const { return let.name + "=" + (*this)(let.value); }
  std::string operator()(const ForPragma& loop) const {
    return loop.index + "<" + (*this)(loop.count);
  }
  std::string operator()(const EndPragma& /*end*/) const { return "end"; }
  std::string operator()(const OptionPragma& option) const {
    return "option|" + option.words.at(0);
  }
  std::string operator()(const RequirePragma& one) const { return "if" + (*this)(one.condition); }
  std::string operator()(const TunePragma& tune) const {
    std::string text = field(tune.name);
    for (const std::string& value : tune.values) text += field(value);
    return text;
  }
  std::string operator()(const ScratchPragma& scratch) const {
    return std::visit(*this, scratch.type) + "|" + field(scratch.name) + (*this)(scratch.count);
  }
  std::string operator()(const LaunchArgument& argument) const {
    if (argument.number) return (*this)(*argument.number);
    std::string text = (argument.pointer->is_cast ? "cast:" : "*") + argument.pointer->buffer;
    for (const PointerOffset& offset : argument.pointer->offsets) text += (*this)(offset.elements);
    return text;
  }
  std::string operator()(const LaunchPragma& launch) const {
    std::string text = launch.kernel;
    for (const TemplatePiece& piece : launch.template_arguments) text += std::visit(*this, piece);
    for (const Expression& axis : launch.grid) text += "grid" + (*this)(axis);
    for (const Expression& axis : launch.block) text += "block" + (*this)(axis);
    text += "shared" + (*this)(launch.shared_bytes);
    for (const LaunchArgument& argument : launch.arguments) text += (*this)(argument) + ";";
    return launch.condition ? text + "if" + (*this)(*launch.condition) : text;
  }
};

class PragmaMaker {
 public:
  Sample pragma() {
    const Sample value = expression();
    const Sample element = type();
    if (below(2) == 0) return launch();
    return pick<Sample>({{"zero out", "zero|out"},
                         {"copy out x", "out|x"},
                         {"option fast-math", "option|fast-math"},
                         {"tune TILE 8 16 , 32", "TILE|8|16|32|"},
                         {"let n = " + value.tokens, "n=" + value.meaning},
                         {"require " + value.tokens, "if" + value.meaning},
                         {"scratch " + element.tokens + " s [ " + value.tokens + " ]",
                          element.meaning + "|s|" + value.meaning}});
  }

  std::string spell(const std::string& tokens) {
    std::string text;
    std::istringstream words("# pragma kbench " + tokens);
    for (std::string word; words >> word;) {
      const auto is_word = [](char c) { return c == '_' || std::isalnum(c) != 0; };
      const bool would_join = !text.empty() && ((is_word(text.back()) && is_word(word[0])) ||
                                                (text.back() == '/' && word[0] == '*'));
      if (would_join || below(2) == 0) {
        text += pick<std::string>(
            {" ", " ", "\t", "   ", " /* ) , \" */", " /*\n*/ ", " \\\n", " \\ \r\n  "});
      }
      if (word.size() > 1 && below(20) == 0) word.insert(1, "\\\n");
      text += word;
    }
    return text + pick<std::string>({"\n", "\r\n", " \t\n", ";\n", " // a ( comment\n"});
  }

 private:
  std::size_t below(std::size_t end) { return random_() % end; }
  template <class Item>
  Item pick(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

  Sample expression() {
    auto tokens = pick<std::string>({"7", "1e-5f", "numel ( x )", "cdiv ( B , 64 )", "( int ) B"});
    while (below(2) == 0) {
      tokens += pick<std::string>({" + B", " * ns::kTile", " / size ( x , - 1 )", " << 2",
                                   " - ( B > 2 ? 1 : 0 )", " % sizeof ( unsigned int )"});
    }
    return {tokens, field(tokens)};
  }

  Sample type() {
    return pick<Sample>({{"dtype ( x )", "dtype:x"},
                         {"unsigned int", "unsignedint"},
                         {"Pair < long long , 2 >", "Pair<longlong,2>"}});
  }

  Sample extent(const std::string& role) {
    const bool is_dim3 = below(2) == 0;
    Sample result{is_dim3 ? "dim3 (" : ""};
    for (std::size_t axes = is_dim3 ? 1 + below(3) : 1; axes > 0; --axes) {
      result.add({"", role});
      result.add(expression());
      if (is_dim3) result.add({axes > 1 ? "," : ")"});
    }
    return result;
  }

  Sample template_argument() {
    return pick<Sample>({expression(),
                         {"dtype ( x )", "dtype:x"},
                         {"ns :: kTile", "name:ns::kTile"},
                         {"const float *", "constfloat*"},
                         {"Tile < B , 4 >", "Tile<name:B,4|>"}});
  }

  Sample argument() {
    const Sample n = expression();
    return pick<Sample>({n,
                         {"x", "x|"},
                         {"nullptr", "*"},
                         {"& x [ " + n.tokens + " ]", "*x" + n.meaning},
                         {"( const char * ) x + " + n.tokens, "cast:x" + n.meaning},
                         {"reinterpret_cast < float4 * > ( x )", "cast:x"}});
  }

  Sample launch() {
    auto result = pick<Sample>({{"launch k", "k"}, {"launch ns :: k", "ns::k"}});
    for (std::size_t count = below(4), i = 0; i < count; ++i) {
      result.add(i == 0 ? Sample{"<", "<"} : Sample{",", ","});
      result.add(template_argument());
      if (i + 1 == count) result.add({">", ">"});
    }
    for (const Sample& part : {Sample{"<<<"}, extent("grid"), Sample{","}, extent("block")}) {
      result.add(part);
    }
    result.add(pick<Sample>({{">>> (", "shared|"}, {", 4 * B >>> (", "shared4*B|"}}));
    for (std::size_t count = below(5); count > 0; --count) {
      result.add(argument());
      result.add({count > 1 ? "," : "", ";"});
    }
    result.add(pick<Sample>({{")"}, {") if B > 1", "ifB>1|"}, {") if ( B )", "if(B)|"}}));
    return result;
  }

  std::mt19937 random_{1};
};

TEST(Pragmas, RandomOnesParseTheSameHoweverTheyAreSpelt) {
  PragmaMaker maker;
  for (int round = 0; round < 1000; ++round) {
    const Sample sample = maker.pragma();
    for (int spelling = 0; spelling < 4; ++spelling) {
      const std::string text = maker.spell(sample.tokens);
      SCOPED_TRACE(text);
      const KernelFile file = parse(text + kLaunch);
      ASSERT_EQ(file.pragmas.size(), 2);
      ASSERT_EQ(std::visit(Meaning{}, file.pragmas[0].action), sample.meaning);
      ASSERT_EQ(file.pragmas[1].where.line, 1 + std::count(text.begin(), text.end(), '\n'));
    }
  }
}

}  // namespace
}  // namespace kbench::test
