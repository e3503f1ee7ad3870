#include "field.h"

#include <array>

#include "kbench/core/ascii.h"

namespace kbench::options {
namespace {

constexpr int kMostCpuWorkers = 256;
constexpr std::array kCaseSetNames{"all", "listed", "smoke", "source"};

}  // namespace

bool parse(const std::string& text, bool& value) { return CLI::detail::lexical_cast(text, value); }

bool parse(const std::string& text, std::string& value) {
  value = text;
  return true;
}

bool parse(const std::string& text, std::vector<std::string>& values) {
  return parse(text, values.emplace_back());
}

bool parse(const std::string& text, Defines& defines) {
  const std::size_t equals = text.find('=');
  const std::string name = text.substr(0, equals);
  defines[name] = equals == std::string::npos ? "1" : text.substr(equals + 1);
  return ascii::is_identifier(name) && text.find_first_of("\r\n") == std::string::npos;
}

bool parse(const std::string& text, DType& type) {
  const std::optional<DType> named = parse_dtype(text);
  type = named.value_or(type);
  return named.has_value();
}

bool parse(const std::string& text, CaseSet& cases) {
  const auto* found = std::find(kCaseSetNames.begin(), kCaseSetNames.end(), ascii::lower(text));
  cases = static_cast<CaseSet>(found - kCaseSetNames.begin());
  return found != kCaseSetNames.end();
}

bool parse(const std::string& text, DeviceChoice& device) {
  const std::string word = ascii::lower(text);
  using Kind = DeviceChoice::Kind;
  device = {.kind = word.starts_with("cpu") ? Kind::cpu : Kind::gpu, .all_gpus = word == "gpu:all"};
  if (word == "auto") device.kind = Kind::automatic;
  if (word == "auto" || word == "cpu" || word == "gpu" || device.all_gpus) return true;
  if (word.starts_with("gpu:")) return parse(word.substr(4), device.gpu_index);
  return word.starts_with("cpu:") && parse(word.substr(4), device.cpu_workers) &&
         device.cpu_workers >= 1 && device.cpu_workers <= kMostCpuWorkers;
}

bool parse(const std::string& text, Shard& shard) {
  int length = 0;
  std::sscanf(text.c_str(), "%6d/%6d%n", &shard.index, &shard.count, &length);
  return length > 0 && static_cast<std::size_t>(length) == text.size() && shard.index >= 0 &&
         shard.index < shard.count;
}

SettingValue shown(DType type) { return std::string(to_string(type)); }

SettingValue shown(CaseSet cases) { return kCaseSetNames.at(static_cast<std::size_t>(cases)); }

SettingValue shown(const DeviceChoice& device) {
  if (device.kind == DeviceChoice::Kind::automatic) return {};
  if (device.kind == DeviceChoice::Kind::cpu) {
    return device.cpu_workers == 1 ? "cpu" : fmt::format("cpu:{}", device.cpu_workers);
  }
  if (device.all_gpus) return "gpu:all";
  return device.gpu_index == 0 ? "gpu" : fmt::format("gpu:{}", device.gpu_index);
}

SettingValue shown(const Shard& shard) { return fmt::format("{}/{}", shard.index, shard.count); }

}  // namespace kbench::options
