#include "fences.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "conditionals.h"
#include "forms.h"
#include "kbench/core/ascii.h"
#include "kbench/kernel/code_tokens.h"
#include "literals.h"
#include "spaces.h"

namespace kbench {
namespace {

enum class Language { unnamed, cpp, python, other };

// A block of a candidate has no more, and each costs a scan of the rest of the text.
constexpr int kMostBlocksWithInnerFences = 4;

struct Fence {
  int line = 0;
  TextSpan bytes;  // Of the whole line.
  std::size_t indent = 0;
  std::string marks;
  Language language = Language::unnamed;
  bool follows_prose = false;
};

struct FencedBlock {
  int line = 0;  // Of its fence.
  Language language = Language::other;
  std::string code;
};

// "cpp", "C++ title=x", "{.cpp}" or "kernel.hip".
Language language_named(std::string_view info) {
  if (info.empty()) return Language::unnamed;
  info.remove_prefix(std::min(info.find_first_not_of("{ ."), info.size()));
  const std::string word = ascii::lower(info.substr(0, info.find_first_of(" \t:,{}")));
  const std::string name = word.substr(word.find_last_of(".-/") + 1);
  if (is_among(name, {"py", "py3", "python", "python3"})) return Language::python;
  const bool is_cpp = name.starts_with("c++") || name.starts_with("cpp") ||
                      is_among(name, {"c", "cc", "cxx", "h", "hpp", "cu", "cuh", "cuda", "hip",
                                      "hipcpp", "hipcc", "rocm"});
  return is_cpp ? Language::cpp : Language::other;
}

std::optional<Fence> read_fence(std::string_view line) {
  const std::size_t start = std::min(line.find("```"), line.find("~~~"));
  if (start == line.npos) return std::nullopt;
  const std::size_t end = std::min(line.find_first_not_of(line[start], start), line.size());
  const std::string_view info = ascii::trim(line.substr(end));
  const Fence fence{.indent = line.find_first_not_of(" \t"),
                    .marks = std::string(line.substr(start, end - start)),
                    .language = language_named(info),
                    .follows_prose = !ascii::trim(line.substr(0, start)).empty()};
  const bool names_candidate =
      fence.language == Language::cpp || fence.language == Language::python;
  // Tildes are also an operator, and backticks that close on their line only quote a word.
  const bool is_code =
      line[start] == '~' && !names_candidate && !info.empty() && !ascii::is_identifier(info);
  if (is_code || info.find('`') != info.npos || (fence.follows_prose && !names_candidate)) {
    return std::nullopt;
  }
  return fence;
}

std::vector<Fence> fences_of(std::string_view text) {
  std::vector<Fence> fences;
  int number = 1;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end, ++number) {
    end = std::min(text.find('\n', at), text.size() - 1) + 1;
    if (std::optional<Fence> fence = read_fence(with_plain_spaces(text.substr(at, end - at)))) {
      fence->line = number;
      fence->bytes = {at, end};
      fences.push_back(std::move(*fence));
    }
  }
  return fences;
}

// The lines that a compiler of C++ would read as a fence, and not as a comment, a string or a
// branch of an #if.
std::set<int> fences_in_cpp(std::string_view text) {
  const std::string plain = with_plain_spaces(text);
  const ScannedText scanned(plain);
  std::vector<int> lines;
  std::vector<std::size_t> counts_at_if;
  for (const LogicalLine& line : scanned.lines()) {
    if (opens_conditional(line)) counts_at_if.push_back(lines.size());
    if (line.directive() == "endif" && !counts_at_if.empty()) {
      lines.resize(counts_at_if.back());
      counts_at_if.pop_back();
    }
    if (is_among(line.word(0), {"`", "~"})) lines.push_back(line.tokens[0].line);
  }
  // Prose such as kernels/*.hip opens no comment.
  if (const std::optional<Token>& open = scanned.left_open(); open && !open->space_before) {
    for (const Fence& fence : fences_of(text)) {
      if (fence.line > open->line) lines.push_back(fence.line);
    }
  }
  return {lines.begin(), lines.end()};
}

bool is_reply(std::string_view text, const std::string& path, const std::vector<Fence>& fences) {
  const std::set<int> in_cpp = fences_in_cpp(text);
  const bool may_be_python = has_python_extension(path) || defines_model(with_plain_spaces(text));
  const std::vector<TextSpan> strings = python_strings(may_be_python ? text : "");
  const auto breaks_cpp = [&](const Fence& fence) { return in_cpp.contains(fence.line); };
  const auto breaks_python = [&](const Fence& fence) {
    return !fence.follows_prose && !is_inside(fence.bytes.begin, strings);
  };
  if (is_python_module(text, path)) return std::ranges::any_of(fences, breaks_python);
  return std::ranges::any_of(fences, breaks_cpp) && std::ranges::any_of(fences, breaks_python);
}

Language language_of_code(std::string_view code) {
  const std::string plain = with_plain_spaces(code);
  if (is_python_module(plain, "")) return Language::python;
  const ScannedText scanned(plain);
  const bool is_cpp = std::ranges::any_of(scanned.lines(), [](const LogicalLine& line) {
    return is_among(line.directive(), {"include", "pragma"}) || line.word(0) == "__global__" ||
           (line.word(0) == "extern" && line.word(1) == "\"C\"");
  });
  return is_cpp ? Language::cpp : Language::other;
}

// As in a list's item, where the whole block is indented like its fence.
std::string without_indent(std::string_view code, std::size_t indent) {
  std::string result;
  while (!code.empty()) {
    const std::size_t size = std::min(code.find('\n'), code.size() - 1) + 1;
    const std::string_view line = code.substr(0, size);
    code.remove_prefix(size);
    std::size_t cut = 0;
    for (std::size_t taken = 0; taken < indent; ++taken) {
      const std::string_view rest = line.substr(cut);
      cut += rest.starts_with("\u00A0") ? 2 : rest.starts_with(' ') || rest.starts_with('\t');
    }
    result += line.substr(cut);
  }
  return result;
}

class BlockReader {
 public:
  BlockReader(std::string_view text, const std::vector<Fence>& fences)
      : text_(text), fences_(fences) {}

  std::vector<FencedBlock> run() {
    std::vector<FencedBlock> blocks;
    for (auto open = fences_.begin(); open != fences_.end();) {
      const auto close = closing_fence(open);
      const std::string code = without_indent(between(open, close), open->indent);
      const bool is_named = open->language != Language::unnamed;
      blocks.push_back({open->line, is_named ? open->language : language_of_code(code), code});
      open = close == fences_.end() ? close : close + 1;
    }
    return blocks;
  }

 private:
  using Place = std::vector<Fence>::const_iterator;

  [[nodiscard]] std::string_view between(Place open, Place close) const {
    const std::size_t end = close == fences_.end() ? text_.size() : close->bytes.begin;
    return text_.substr(open->bytes.end, end - open->bytes.end);
  }

  // Unlike in Markdown, one in a comment or a string of the block does not close it.
  Place closing_fence(Place open) {
    const auto closes = [&](const Fence& fence) {
      return fence.language == Language::unnamed && fence.marks.starts_with(open->marks);
    };
    const auto first = std::find_if(open + 1, fences_.end(), closes);
    const std::string_view code = between(open, first);
    const std::string_view rest = between(open, fences_.end());
    const bool is_python = open->language == Language::python;
    const bool is_cut = is_python
                            ? is_inside(code.size(), python_strings(std::string(code) + "\n"))
                            : open->language == Language::cpp && ScannedText(code).left_open();
    if (!is_cut || ++rescans_ > kMostBlocksWithInnerFences) return first;
    const std::vector<TextSpan> strings = python_strings(is_python ? rest : "");
    const std::set<int> in_cpp = fences_in_cpp(is_python ? "" : rest);
    return std::find_if(first, fences_.end(), [&](const Fence& fence) {
      return closes(fence) && (is_python ? !is_inside(fence.bytes.begin - open->bytes.end, strings)
                                         : in_cpp.contains(fence.line - open->line));
    });
  }

  std::string_view text_;
  const std::vector<Fence>& fences_;
  int rescans_ = 0;
};

bool declares_candidate(const FencedBlock& block) {
  const std::string plain = with_plain_spaces(block.code);
  if (block.language == Language::python) return defines_model(plain);
  const ScannedText code(plain);
  return has_launch_pragma(code) || code.mentions("PYBIND11_MODULE") ||
         code.mentions("TORCH_LIBRARY") ||
         std::ranges::count(code.tokens(), "\"C\"", &Token::text) > 0;
}

// Those in the candidate's language. Python that only shows how to call a module is left out.
std::vector<FencedBlock> candidate_blocks(const std::vector<FencedBlock>& blocks, bool is_py_file) {
  std::vector<FencedBlock> cpp, python, modules;
  for (const FencedBlock& block : blocks) {
    if (ascii::trim(block.code).empty()) continue;
    if (block.language == Language::cpp) cpp.push_back(block);
    if (block.language != Language::python) continue;
    python.push_back(block);
    if (declares_candidate(block)) modules.push_back(block);
  }
  if (is_py_file && !python.empty()) return modules.empty() ? python : modules;
  return modules.empty() || std::ranges::any_of(cpp, declares_candidate) ? cpp : modules;
}

}  // namespace

std::string code_of_reply(std::string text, const std::string& path) {
  const bool may_have_fence = text.find("```") != text.npos || text.find("~~~") != text.npos;
  const std::vector<Fence> fences = fences_of(may_have_fence ? std::string_view(text) : "");
  if (fences.empty() || !is_reply(text, path, fences)) return text;

  const std::vector<FencedBlock> blocks =
      candidate_blocks(BlockReader(text, fences).run(), has_python_extension(path));
  if (blocks.size() > 1) {
    throw InputError(
        {path, blocks[1].line},
        fmt::format("the file is ambiguous: it has {} blocks of {}, the first two at lines {} and "
                    "{}. Keep only the one to judge",
                    blocks.size(), blocks[0].language == Language::cpp ? "C++" : "Python",
                    blocks[0].line, blocks[1].line));
  }
  if (blocks.size() == 1) return std::string(blocks[0].line, '\n') + blocks[0].code;
  // The copy may have begun inside the block.
  text.resize(fences[0].bytes.begin);
  if (language_of_code(text) != Language::other) return text;
  throw InputError({path, fences[0].line},
                   "the file has code fences, but no block of C++, and none of Python that defines "
                   "ModelNew");
}

}  // namespace kbench
