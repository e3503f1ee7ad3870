#include "stores.h"

#include <fmt/format.h>

#include <unordered_map>
#include <vector>

#include "kbench/kernel/code_tokens.h"
#include "text.h"

namespace kbench::host {
namespace {

// In AT&T syntax, where the destination comes last.
struct Instruction {
  explicit Instruction(std::string_view line) {
    if (!line.starts_with('\t')) return;
    name = line.substr(1, line.find('\t', 1) - 1);
    destination = line.substr(line.find_last_of("\t ") + 1);
  }

  // Whether it is one of these, with a suffix for the operands' size.
  [[nodiscard]] bool is_sized(Words stems) const {
    return !name.empty() && is_among(name.substr(0, name.size() - 1), stems);
  }

  std::string_view name;
  std::string_view destination;
};

// Zero unless it is a plain store outside the function's own frame.
int stored_bytes(const Instruction& instruction) {
  const std::string_view to = instruction.destination;
  if (!to.ends_with(')') || contains(to, "%rsp") || contains(to, "%fs:")) return 0;
  static constexpr std::pair<std::string_view, int> kVectorStores[] = {
      {"pextrw", 2}, {"movss", 4},   {"movd", 4},    {"movsd", 8},  {"movlps", 8},
      {"movhps", 8}, {"movups", 16}, {"movupd", 16}, {"movdqu", 16}};
  for (const auto& [name, bytes] : kVectorStores) {
    if (instruction.name == name) return bytes;
  }
  if (!instruction.is_sized({"mov", "add", "sub", "inc", "dec", "and", "or", "xor"})) return 0;
  const std::size_t rank = std::string_view("bwlq").find(instruction.name.back());
  return rank == std::string_view::npos ? 0 : 1 << rank;
}

class StoreInstrumenter {
 public:
  explicit StoreInstrumenter(std::string_view assembly) {
    while (!assembly.empty()) {
      const std::string_view line = take_line(assembly);
      if (line.ends_with(':')) labels_[line.substr(0, line.size() - 1)] = lines_.size();
      lines_.push_back(line);
    }
  }

  [[nodiscard]] std::string run() const {
    std::string text;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      const Instruction instruction(lines_[i]);
      const int bytes = stored_bytes(instruction);
      if (bytes == 0 || may_read_flags(i + 1)) {
        text.append(lines_[i]).push_back('\n');
      } else {
        text += fmt::format("\tkbench_filter \"{}\", {}, 2f\n{}\n2:\n", instruction.destination,
                            bytes, lines_[i]);
      }
    }
    return text;
  }

 private:
  // Whether the code from this line on could depend on the flags, which asking the filter changes.
  [[nodiscard]] bool may_read_flags(std::size_t i) const {
    constexpr int kMostLines = 400;
    for (int step = 0; step < kMostLines && i < lines_.size(); ++step, ++i) {
      const Instruction next(lines_[i]);
      const std::string_view name = next.name;
      if (name == "call" || name == "ret" ||
          next.is_sized({"add", "sub", "cmp", "test", "and", "or", "xor", "comis", "ucomis"})) {
        return false;
      }
      if (name == "jmp" && labels_.contains(next.destination)) {
        i = labels_.at(next.destination);
      } else if (name.starts_with('j') || name.starts_with("set") || contains(name, "cmov") ||
                 next.is_sized({"adc", "sbb"})) {
        return true;
      }
    }
    return true;
  }

  std::vector<std::string_view> lines_;
  std::unordered_map<std::string_view, std::size_t> labels_;
};

}  // namespace

std::string with_filtered_stores(std::string_view assembly) {
  return StoreInstrumenter(assembly).run();
}

}  // namespace kbench::host
