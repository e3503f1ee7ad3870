#pragma once

#include <fmt/format.h>

#include <map>
#include <random>
#include <string>
#include <vector>

#include "random_forms.h"

namespace kbench::random_kernels {

constexpr int kThreads = 100;  // So that the last wave is partly empty.
constexpr int kInputs = 32;    // Words for each thread.

// The source of `k(const u64* in, i64* out)`, which has no undefined behaviour. Every statement
// writes its value's rank to a row of `out`, so the first row that differs names the culprit.
class RandomKernel {
 public:
  struct Row {
    std::string expression;
    unsigned ulps = 0;
  };

  // It also calls one of `shares` parts of the maths library, and the next seed the next part.
  RandomKernel(unsigned seed, int statements, unsigned shares) : random_(seed) {
    for (const auto& [types, forms] : kExactForms) {
      for (const std::string& type : split(types, ' ')) {
        for (const std::string& form : split(forms, ';')) forms_[type].push_back(form);
      }
    }
    for (const std::string& type : types_) add_function(type);
    source +=
        "__global__ void k(const u64* in, i64* out) {\n"
        "in += threadIdx.x, out += threadIdx.x;\n";
    for (const std::string& type : types_) declare(type);
    while (std::ssize(rows) < statements) add_statement(0);
    add_maths(seed % shares, shares);
    source += "}\n";
  }

  std::string source;
  std::vector<Row> rows;

 private:
  static std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts(1);
    for (const char c : text) {
      if (c == separator) {
        parts.emplace_back();
      } else {
        parts.back() += c;
      }
    }
    return parts;
  }

  // Not a distribution, whose numbers differ between libraries.
  unsigned below(std::size_t count) { return random_() % count; }
  const std::string& any_of(const std::vector<std::string>& all) { return all[below(all.size())]; }

  // Some are the same for all threads, and so are worked on by scalar instructions.
  std::string input() {
    const unsigned word = below(kInputs);
    return fmt::format("in[{}{}]", word * kThreads, below(4) == 0 ? " - i64(threadIdx.x)" : "");
  }

  std::string input_of(const std::string& type) {
    const std::string bits = input();
    if (type == "bool") return fmt::format("bool({} & 4)", bits);
    if (type == "f16x2") {
      const std::string low = input_of("f16");
      return fmt::format("__halves2half2({}, {})", low, input_of("f16"));
    }
    if (type.find('f') == std::string::npos) {
      return fmt::format("{}(i64({}) >> ({} & 63) / {})", type, bits, bits, 1 + below(3));
    }
    return fmt::format("{}(real_from<{}>({}))", type, type == "f64" ? "f64" : "f32", bits);
  }

  std::string constant(const std::string& type) {
    static const std::vector<std::string> kWhole = split(
        "0 1 2 -1 -16 64 65 255 0x7fff 0x8000 0xffffff 0x7fffffff 0x80000000 0xffffffff00000000 "
        "0x123456789abcdef 0x3f800000",
        ' ');
    static const std::vector<std::string> kReal =
        split("0 1 -1 0.5 2 -4 3 0.1 0.15915494 1e4", ' ');
    if (type == "f16x2") {
      const std::string low = constant("f16");
      return fmt::format("__halves2half2({}, {})", low, below(2) == 0 ? low : constant("f16"));
    }
    if (type.find('f') == std::string::npos) return fmt::format("{}({})", type, any_of(kWhole));
    return fmt::format(fmt::runtime(type == "f64" ? "{}({})" : "{}(f32({}))"), type, any_of(kReal));
  }

  std::string variable(const std::string& type) { return fmt::format("{}_{}", type, below(2)); }

  std::string expression(const std::string& type, int depth) {
    if (depth == 0 || below(8) == 0) return below(6) == 0 ? constant(type) : variable(type);
    return fmt::format("{}({})", type, filled(any_of(forms_.at(type)), type, depth - 1));
  }

  std::string filled(std::string_view form, const std::string& type, int depth) {
    std::string text;
    for (std::size_t at = 0; at < form.size(); ++at) {
      if (form[at] == '$') {
        const char what = form[++at];
        if (what == 'T') text += type;
        if (what == 'B') text += fmt::format("(8 * sizeof({}) - 1)", type);
        if (what == 'K') text += std::to_string(2 + below(98));
        if (what == 'f' && type == "f32") text += 'f';
      } else if (form[at] == '@') {
        std::string name;
        while (at + 1 < form.size() && std::isalnum(form[at + 1]) != 0) name += form[++at];
        text += expression(name == "T" ? type : name == "int" ? any_of(integers_) : name, depth);
      } else {
        text += form[at];
      }
    }
    return text;
  }

  void add_function(const std::string& type) {
    source += fmt::format(
        "__device__ __noinline__ {0} call_{0}({0} a, u32 n) {{\n"
        "  {0} table[3] = {{a, {1}, a}};\n"
        "  return n % 7 == 0 ? call_{0}(table[n % 3], n + 1) : table[n % 3];\n}}\n",
        type, constant(type));
  }

  void declare(const std::string& type) {
    for (int n = 0; n < 2; ++n)
      source += fmt::format("{0} {0}_{1} = {2};\n", type, n, input_of(type));
    source += fmt::format("{0} array_{0}[5] = {{{0}_0, {0}_1, {1}, {0}_1, {0}_0}};\n", type,
                          constant(type));
  }

  void record(const std::string& value, Row row) {
    source += fmt::format("out[{}] = rank({});\n", rows.size() * kThreads, value);
    rows.push_back(std::move(row));
  }

  void add_block(const std::string& head, int depth, const std::string& tail = "") {
    source += head + " {\n";
    for (unsigned count = 1 + below(3); count > 0; --count) add_statement(depth + 1);
    source += tail + "}\n";
  }

  void add_statement(int depth) {
    const std::string& type = any_of(types_);
    switch (below(depth < 2 ? 16 : 12)) {
      case 0:
        // Fresh values, since long chains of operations end in zeros and NaNs.
        source += variable(type) + " = ";
        source += input_of(type) + ";\n";
        return;
      case 1:
        source += filled("array_$T[@u32 % 5] = @T;\n", type, 1);
        return;
      case 12:
      case 13:
        add_block(filled("if (@bool)", type, 2), depth);
        if (below(2) == 0) add_block("else", depth);
        return;
      case 14: {
        const std::string head = filled("for (u32 n = @u32 % 5; n > 0; --n)", type, 1);
        add_block(head, depth, filled("if (@bool) break;\n", type, 1));
        return;
      }
      case 15:
        source += filled("switch (@u32 % 4) {\n", type, 1);
        add_block("case 0:", depth);
        add_block("case 2:", depth, "break;\n");
        add_block("default:", depth);
        source += "}\n";
        return;
      default: {
        const std::string name = variable(type);
        const std::string value = expression(type, 3);
        source += fmt::format("{} = {};\n", name, value);
        record(name, {value});
      }
    }
  }

  void add_maths(unsigned share, unsigned shares) {
    unsigned count = 0;
    for (const auto& [types, ulps, low, high, forms] : kMathsForms) {
      for (const std::string& type : split(types, ' ')) {
        for (const std::string& form : split(forms, ';')) {
          if (count++ % shares != share) continue;
          source += "{\nint whole;\n";
          for (const char name : {'x', 'y'}) {
            const std::string value =
                low == high ? input_of(type)
                            : fmt::format("{}(between({}, {}, {}))", type == "f64" ? "f64" : "f32",
                                          low, high, input());
            source += fmt::format("{} {} = {};\n", type, name, value);
          }
          const std::string call = filled(form, type, 0);
          record(call, {fmt::format("{} of {}", call, type), ulps});
          source += "}\n";
        }
      }
    }
  }

  std::mt19937 random_;
  const std::vector<std::string> types_ = split(kTypes, ' ');
  const std::vector<std::string> integers_ = split(kIntegers, ' ');
  std::map<std::string, std::vector<std::string>> forms_;
};

}  // namespace kbench::random_kernels
