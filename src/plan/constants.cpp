#include "constants.h"

namespace kbench {
namespace {

class NoNames : public Scope {
 public:
  [[nodiscard]] std::optional<Value> value(std::string_view /*name*/) const override {
    return std::nullopt;
  }
};

}  // namespace

Constants constants_from_defines(const KernelFile& file, const Defines& defines) {
  Constants constants;
  for (const auto& [name, text] : defines) {
    const auto value = literal_value(text);
    if (value && !file.names.macros.contains(name)) constants.values.emplace(name, *value);
  }
  return constants;
}

std::optional<Value> literal_value(std::string_view text) {
  try {
    return Expression::parse(text, {}).evaluate(NoNames());
  } catch (const InputError&) {
    return std::nullopt;
  }
}

const std::map<std::string, int Target::*, std::less<>>& builtin_values() {
  static const std::map<std::string, int Target::*, std::less<>> values{
      {"warp_size", &Target::wave_size}, {"compute_units", &Target::compute_units}};
  return values;
}

}  // namespace kbench
