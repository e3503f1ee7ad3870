#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "call_syntax.h"
#include "dim_scope.h"
#include "kbench/core/ascii.h"
#include "kbench/core/suggestion.h"
#include "kbench/task/host_contract.h"

namespace kbench {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kCallBytes = 65'536;
constexpr int kCallDepth = 16;

Json tagged(const char* tag, Json value) { return Json::object({{tag, std::move(value)}}); }

std::optional<Json> python_constant(std::string_view text) {
  if (text == "None") return Json();
  if (text == "True" || text == "False") return Json(text == "True");
  for (const std::string word : {"inf", "nan"}) {
    for (const std::string sign : {"", "-"}) {
      for (const char* form : {"{0}math.{1}", "{0}float('{1}')", "{0}float(\"{1}\")",
                               "float('{0}{1}')", "float(\"{0}{1}\")"}) {
        if (text == fmt::format(fmt::runtime(form), sign, word))
          return tagged("real", word == "inf" ? sign + word : word);
      }
    }
  }
  return std::nullopt;
}

Json torch_dtype(DType type) { return tagged("dtype", info_of(type).torch_name); }

Json torch_dtype(std::string_view text) {
  const std::optional<DType> type = parse_dtype(text);
  if (!type) throw InputError(fmt::format("'{:.60}' is no dtype that kbench has", text));
  return torch_dtype(*type);
}

class CallEvaluator {
 public:
  explicit CallEvaluator(const Case& which) : scope_(which.dims), fp8_(which.fp8) {
    std::size_t buffer = 0;
    for (const auto* group : {&which.inputs, &which.outputs}) {
      for (const CaseTensor& tensor : *group) {
        buffers_.insert_or_assign(tensor.name, buffer++);  // An output in place hides its input.
        scope_.add_tensor(tensor);
      }
    }
  }

  [[nodiscard]] Json call(std::string_view text) const {
    const std::string_view name = ascii::trim(text.substr(0, text.find('(')));
    const auto inside =
        call_syntax::inside(ascii::trim(text.substr(std::min(text.find('('), text.size()))), '(');
    if (!ascii::is_identifier(name) || !inside)
      throw InputError("expected a function's name and its arguments, as in forward(x, 3)");
    Json args = Json::array();
    Json kwargs = Json::object();
    for (const std::string_view item : call_syntax::items(*inside)) {
      if (const auto keyword = call_syntax::keyword_of(item)) {
        if (kwargs.contains(*keyword))
          throw InputError(fmt::format("'{:.60}' is given twice", *keyword));
        kwargs[*keyword] = value(item.substr(item.find('=') + 1), 0);
      } else if (kwargs.empty()) {
        args.push_back(value(item, 0));
      } else {
        throw InputError(fmt::format("'{:.60}' has no keyword, but follows one that has", item));
      }
    }
    return {{"function", name}, {"args", std::move(args)}, {"kwargs", std::move(kwargs)}};
  }

 private:
  [[nodiscard]] Json value(std::string_view text, int depth) const {
    text = ascii::trim(text);
    if (text.empty()) throw InputError("a value is missing");
    if (depth > kCallDepth)
      throw InputError(fmt::format("nested deeper than the limit of {}", kCallDepth));
    if (const auto inside = call_syntax::inside(text, '[')) return list(*inside, depth + 1);
    if (const auto inside = call_syntax::inside(text, '{')) return dict(*inside, depth + 1);
    if (const auto inside = call_syntax::inside(text, '(')) {
      const bool is_tuple =
          ascii::trim(*inside).empty() || call_syntax::find_outside(*inside, ',') != text.npos;
      return is_tuple ? tagged("tuple", list(*inside, depth + 1)) : value(*inside, depth + 1);
    }
    if (call_syntax::is_quote(text[0])) return call_syntax::unquote(text);
    if (text.starts_with("torch.")) return torch_dtype(text);
    if (auto constant = python_constant(text)) return *std::move(constant);
    if (ascii::is_identifier(text) && text != "true" && text != "false") return named(text);
    return std::visit([](auto number) { return Json(number); },
                      Expression::parse(text, {}).evaluate(scope_));
  }

  [[nodiscard]] Json list(std::string_view text, int depth) const {
    Json values = Json::array();
    for (const std::string_view item : call_syntax::items(text))
      values.push_back(value(item, depth));
    return values;
  }

  [[nodiscard]] Json dict(std::string_view text, int depth) const {
    Json values = Json::object();
    for (const std::string_view item : call_syntax::items(text)) {
      const std::size_t colon = call_syntax::find_outside(item, ':');
      if (colon == item.npos || !call_syntax::is_quote(item[0]))
        throw InputError(fmt::format("expected 'key': value, but found '{:.60}'", item));
      values[call_syntax::unquote(ascii::trim(item.substr(0, colon)))] =
          value(item.substr(colon + 1), depth);
    }
    return tagged("dict", std::move(values));
  }

  [[nodiscard]] Json named(std::string_view name) const {
    if (const auto found = buffers_.find(name); found != buffers_.end())
      return tagged("buffer", found->second);
    if (const Dim* dim = find_dim(scope_.dims(), name))
      return std::visit([](const auto& number) { return Json(number); }, dim->value);
    if (name == "fp8") return torch_dtype(fp8_);
    std::vector<std::string> known{"None", "True", "False", "fp8"};
    for (const auto& buffer : buffers_) known.push_back(buffer.first);
    for (const Dim& dim : scope_.dims()) known.push_back(dim.name);
    throw InputError(fmt::format("'{:.60}' is no input, output or dim of the task{}", name,
                                 did_you_mean(name, known)));
  }

  DimScope scope_;
  DType fp8_;
  std::map<std::string, std::size_t, std::less<>> buffers_;
};

}  // namespace

nlohmann::json evaluate_call(const CallText& call, const Case& which) try {
  check_limit(call.text.size(), kCallBytes, "bytes", {});
  return CallEvaluator(which).call(call.text);
} catch (const InputError& error) {
  constexpr std::size_t kShown = 60;
  throw InputError(call.where, fmt::format("in the call '{:.{}}{}': {}", call.text, kShown,
                                           call.text.size() > kShown ? "..." : "", error.cause()));
}

}  // namespace kbench
