#include "kbench/compiler/options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>

#include "kbench/core/ascii.h"
#include "kbench/core/suggestion.h"
#include "kbench/kernel/code_tokens.h"
#include "text.h"

namespace kbench {
namespace {

constexpr std::string_view kLlvmPrefix = "mllvm=";
constexpr std::string_view kWaveSizePrefix = "wave-size=";

// Each option, and its other spellings between spaces.
constexpr std::pair<const char*, std::string_view> kNamedOptions[] = {
    {"fast-math", " -ffast-math -Ofast --use_fast_math -use_fast_math --use-fast-math "},
    {"no-fma", " -ffp-contract=off --fmad=false -fmad=false "},
    {"unsafe-fp-atomics", " -munsafe-fp-atomics "},
    {"flush-denormals", " -fgpu-flush-denormals-to-zero -fcuda-flush-denormals-to-zero "},
    {"wave-size=32", " wave32 -mno-wavefrontsize64 "},
    {"wave-size=64", " wave64 -mwavefrontsize64 "}};

// A setting with one of these in its name inspects the compiler, and does not tune the code.
constexpr std::string_view kInspectingWords =
    " debug dir directory dot dump exec file filename help output print stats version view ";

// No path can be spelt so.
bool is_plain_setting(std::string_view name, std::string_view value) {
  const auto is_made_of = [](std::string_view text, std::string_view marks) {
    return std::ranges::all_of(
        text, [&](char c) { return ascii::is_word(c) || marks.find(c) != std::string_view::npos; });
  };
  return !name.empty() && is_made_of(name, "-") && is_made_of(value, "-+,.=") &&
         !contains(value, "..");
}

bool only_inspects(const std::string& name) {
  std::vector<std::string> parts;
  boost::split(parts, name, boost::is_any_of("-"));
  return name == "load" || is_among(parts.front(), {"start", "stop"}) ||
         std::ranges::any_of(
             parts, [](const std::string& part) { return is_listed(part, kInspectingWords); });
}

void read_llvm_setting(std::string setting, ReadOptions& read) {
  setting.erase(0, setting.find_first_not_of('-'));
  const std::string name = setting.substr(0, setting.find('='));
  if (only_inspects(name)) {
    read.problems.push_back(fmt::format(
        "-mllvm -{} is refused: kbench takes settings that tune the code, and none that prints, "
        "names a file or stops the compiler",
        name));
  } else if (!is_plain_setting(name, std::string_view(setting).substr(name.size()))) {
    read.problems.emplace_back(
        "-mllvm takes -NAME or -NAME=VALUE, where the value is a number or a word and never a "
        "path");
  } else {
    read.options.push_back(fmt::format("{}-{}", kLlvmPrefix, setting));
  }
}

void read_named_option(const std::string& word, ReadOptions& read) {
  for (const auto& [name, spellings] : kNamedOptions) {
    if (word != name && !is_listed(word, spellings)) continue;
    read.options.emplace_back(name);
    return;
  }
  std::string hint = word.starts_with(kWaveSizePrefix) ? "; a wave has 32 or 64 lanes"
                                                       : did_you_mean(word, compiler_options());
  if (hint.empty()) {
    hint =
        fmt::format("; the options are {} and -mllvm SETTING", fmt::join(compiler_options(), ", "));
  }
  read.problems.push_back(fmt::format("unknown option '{}'{}", word, hint));
}

}  // namespace

const std::vector<std::string>& compiler_options() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> found;
    for (const auto& [name, spellings] : kNamedOptions) found.emplace_back(name);
    return found;
  }();
  return names;
}

ReadOptions read_compiler_options(const std::vector<std::string>& words) {
  ReadOptions read;
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::string word = words[i].starts_with("-mllvm") ? words[i].substr(1) : words[i];
    if (is_among(word, {"mllvm", "wave-size"})) {
      word.append("=").append(++i < words.size() ? words[i] : "");
    }
    if (word.starts_with(kLlvmPrefix)) {
      read_llvm_setting(word.substr(kLlvmPrefix.size()), read);
    } else {
      read_named_option(word, read);
    }
  }
  return read;
}

std::vector<std::string> llvm_settings(const std::vector<std::string>& options) {
  std::vector<std::string> settings;
  for (const std::string& option : options) {
    if (option.starts_with(kLlvmPrefix)) settings.push_back(option.substr(kLlvmPrefix.size()));
  }
  return settings;
}

std::optional<int> wave_size_of(const std::vector<std::string>& options) {
  std::optional<int> lanes;
  for (const std::string_view option : options) {
    if (option.starts_with(kWaveSizePrefix)) {
      lanes = leading_number(option.substr(kWaveSizePrefix.size()));
    }
  }
  return lanes;
}

std::optional<Target> with_wave_size(Target target, int lanes) {
  // RDNA runs both sizes. The gfx125x family is numbered like it, but has only 32 lanes.
  const bool has_both = target.platform == Platform::cpu ||
                        (target.platform == Platform::amd && !target.arch.starts_with("gfx125") &&
                         target_for_arch(target.arch).wave_size == 32);
  if (lanes != target.wave_size && !has_both) return std::nullopt;
  target.wave_size = lanes;
  return target;
}

std::optional<Target> with_wave_size(Target target, const std::vector<std::string>& options) {
  const int lanes = wave_size_of(options).value_or(target.wave_size);
  return with_wave_size(std::move(target), lanes);
}

}  // namespace kbench
