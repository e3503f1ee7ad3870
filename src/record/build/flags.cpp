#include "flags.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include "kbench/compiler/options.h"
#include "kbench/kernel/code_tokens.h"

namespace kbench::build {
namespace {

// PyTorch joins the flags into one command, so that one of them may hold several.
std::vector<std::string> flag_words(const std::vector<std::string>& flags) {
  std::vector<std::string> words;
  boost::split(words, boost::join(flags, " "), boost::is_space(), boost::token_compress_on);
  return words;
}

bool is_macro_name(std::string_view name) {
  return !name.empty() && is_name_start(name[0]) && std::ranges::all_of(name, is_name_part);
}

}  // namespace

Flags read_flags(const ExtensionSource& source) {
  Flags flags;
  std::vector<std::string> whole_flags;
  const std::vector<std::string> words = flag_words(source.options);
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::string flag = words[i];
    if (i + 1 < words.size() && is_among(flag, {"-D", "-U", "-std", "--std", "-fmad", "--fmad"})) {
      flag.append(flag.size() == 2 ? "" : "=").append(words[++i]);
    }
    const std::size_t equals = std::min(flag.find('='), flag.size());
    const std::string name = equals > 2 ? flag.substr(2, equals - 2) : "";
    const std::string value = equals < flag.size() ? flag.substr(equals + 1) : "1";
    if (flag.starts_with("-D") && is_macro_name(name)) flags.defines[name] = value;
    if (flag.starts_with("-U")) flags.defines.erase(name);
    if (flag.starts_with("-std=") || flag.starts_with("--std=")) {
      flags.is_cxx20 |= value.find("++2") != std::string::npos;
    }
    if (flag != "-Xclang") whole_flags.push_back(flag);
  }
  flags.options = read_compiler_options(whole_flags).options;
  for (const auto& [name, value] : source.defines) flags.defines[name] = value;
  return flags;
}

std::string defining_text(const ExtensionSource& source, const SourceUnit& unit, const Flags& flags,
                          const Target& target) {
  const bool is_cuda = target.platform == Platform::nvidia ||
                       (target.platform == Platform::cpu && target.wave_size == 32);
  Defines defines{{"TORCH_EXTENSION_NAME", is_macro_name(source.name) ? source.name : "extension"}};
  if (unit.may_have_device_code && is_cuda) {
    defines.insert(
        {{"__CUDACC__", "1"}, {"__CUDACC_VER_MAJOR__", "13"}, {"__CUDACC_VER_MINOR__", "0"}});
  } else if (unit.may_have_device_code) {
    const std::string lanes = std::to_string(target.wave_size);
    defines.insert({{"__HIPCC__", "1"},
                    {"__HIP__", "1"},
                    {"__AMDGCN_WAVEFRONT_SIZE", lanes},
                    {"__AMDGCN_WAVEFRONT_SIZE__", lanes}});
  }
  if (!is_cuda) defines.insert({{"__HIP_PLATFORM_AMD__", "1"}, {"USE_ROCM", "1"}});
  for (const auto& [name, value] : flags.defines) defines[name] = value;
  std::string text;
  for (const auto& [name, value] : defines) text += fmt::format("#define {} {}\n", name, value);
  return text;
}

}  // namespace kbench::build
