#include "forms.h"

#include "conditionals.h"
#include "kbench/core/ascii.h"
#include "kbench/kernel/code_tokens.h"
#include "kbench/kernel/split.h"
#include "pasted/spaces.h"

namespace kbench {
namespace {

// C++ has something else after the name: a brace, or a colon and then a base class.
bool starts_python_class(std::string_view rest) {
  const ScannedText line(rest.substr(0, rest.find('\n')));
  if (line.lines().empty()) return false;
  const LogicalLine& words = line.lines()[0];
  return words.word(0) == "(" || (words.word(0) == ":" && is_among(words.word(1), {"", "#"}));
}

}  // namespace

bool has_python_extension(const std::string& path) { return ascii::lower(path).ends_with(".py"); }

bool defines_model(std::string_view text) {
  constexpr std::string_view kStart = "class ModelNew";
  for (std::size_t at = text.find(kStart); at != text.npos; at = text.find(kStart, at + 1)) {
    const bool starts_line = at == 0 || text[at - 1] == '\n';
    if (starts_line && starts_python_class(text.substr(at + kStart.size()))) return true;
  }
  return false;
}

bool has_launch_pragma(const ScannedText& text) {
  Conditionals conditionals;
  return std::ranges::any_of(text.lines(), [&](const LogicalLine& line) {
    conditionals.read(text, line);
    return line.directive() == "pragma" && line.word(2) == "kbench" && line.word(3) == "launch" &&
           conditionals.reach() != Reach::never;
  });
}

bool is_python_module(std::string_view text, const std::string& path) {
  const std::string plain = with_plain_spaces(text);
  return (has_python_extension(path) || defines_model(plain)) &&
         !has_launch_pragma(ScannedText(plain));
}

std::optional<CandidateForm> hosted_form(const KernelFile& file) {
  for (const char* name :
       {"PYBIND11_MODULE", "TORCH_LIBRARY", "TORCH_LIBRARY_FRAGMENT", "TORCH_LIBRARY_IMPL"}) {
    if (file.names.mentioned.contains(name)) return CandidateForm::extension;
  }
  if (!file.names.mentioned.contains("extern")) return std::nullopt;
  const SplitSource source(file.source);
  const bool has_entry =
      std::ranges::any_of(source.outline().host_functions, &HostFunction::has_c_linkage);
  return has_entry ? std::optional(CandidateForm::launcher) : std::nullopt;
}

}  // namespace kbench
