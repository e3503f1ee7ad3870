#include "kbench/kernel/split.h"

#include "edits.h"
#include "host_half.h"
#include "needs.h"
#include "parse/parameters.h"

namespace kbench {
namespace split {
namespace {

// Before a binding's function.
constexpr std::size_t kMostBindingTokens = 256;

std::vector<std::string> names_of(const std::vector<NamedParameter>& parameters) {
  std::vector<std::string> names;
  names.reserve(parameters.size());
  for (const NamedParameter& parameter : parameters) names.push_back(parameter.name);
  return names;
}

void outline_declarations(const ParsedSource& source, SourceOutline& outline) {
  for (const Declaration& one : source.declarations) {
    if (one.is_member || one.names.empty()) continue;
    const Location where = source.text.where(one.code->token(one.first));
    if (one.kind == Declaration::Kind::variable && one.has(kDevice) && !one.has(kShared)) {
      for (const std::string_view name : one.names) {
        outline.device_variables.emplace(one.scope + std::string(name), where);
      }
    } else if (one.is_function() && !one.has(kGlobal) && !one.is_device_only()) {
      outline.host_functions.push_back({std::string(one.names[0]), one.scope,
                                        names_of(read_parameters(one, source.macros)),
                                        one.body != kNoToken, one.has(kCLinkage), where});
    }
  }
}

// "forward" of `"forward"`, or of the schema `"ops::forward(Tensor x) -> Tensor"`.
std::string bound_name(std::string_view literal) {
  const std::string schema = literal_content(literal);
  const std::string name = schema.substr(0, schema.find_first_of("( "));
  return name.substr(name.rfind(':') + 1);
}

void outline_bindings(const ParsedSource& source, SourceOutline& outline) {
  const CodeTokens& code = source.code;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (!is_among(code.text(i), {"def", "impl"}) || code.text(i - 1) != "." ||
        code.text(i + 1) != "(" || !code.text(i + 2).starts_with('"')) {
      continue;
    }
    Binding& binding = outline.bindings.emplace_back(Binding{bound_name(code.text(i + 2))});
    const std::size_t end = std::min(code.group_end(i + 1), i + kMostBindingTokens);
    for (std::size_t at = i + 3; at < end; ++at) {
      if (code.token(at).is_name()) binding.mentions.emplace_back(code.text(at));
      const std::size_t open = code.group_end(at) + 1;
      if (code.text(at) != "[" || code.text(open) != "(") continue;
      binding.lambda_parameters = names_of(read_parameters(code, open, source.macros));
      i = code.group_end(open);
      break;
    }
  }
}

}  // namespace
}  // namespace split

struct SplitSource::State {
  explicit State(std::string_view text) : source(text) {
    host_half = split::make_host_half(source, outline);
    split::outline_declarations(source, outline);
    split::outline_bindings(source, outline);
  }

  split::ParsedSource source;
  SourceOutline outline;
  std::string host_half;
};

SplitSource::SplitSource(std::string_view source) : state_(std::make_unique<State>(source)) {}
SplitSource::SplitSource(SplitSource&&) noexcept = default;
SplitSource::~SplitSource() = default;

const ScannedText& SplitSource::text() const { return state_->source.text; }

const SourceOutline& SplitSource::outline() const { return state_->outline; }

const std::string& SplitSource::host_half() const { return state_->host_half; }

std::string SplitSource::device_half(std::string_view other_code) const {
  const split::ParsedSource& source = state_->source;
  const std::vector<bool> is_kept = split::needed_on_device(source, ScannedText(other_code));
  split::Edits edits(source);
  for (std::size_t i = 0; i < is_kept.size(); ++i) {
    const split::Declaration& one = source.declarations[i];
    if (!is_kept[i]) edits.erase(*one.code, one.first, one.end);
  }
  return edits.result();
}

}  // namespace kbench
