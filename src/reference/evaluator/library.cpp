#include "evaluator/library.h"

#include <algorithm>
#include <numbers>

#include "evaluator/classes.h"
#include "evaluator/evaluator.h"
#include "evaluator/natives.h"
#include "python/statements.h"
#include "tensors/operators.h"
#include "tensors/properties.h"

namespace kbench {
std::string_view reference_prelude(std::string_view name);
}

namespace kbench::python {
namespace {

using MaybeObject = std::optional<Object>;

// A file of the prelude, which stands in for what Python and PyTorch do outside the operators.
struct PreludeFile {
  explicit PreludeFile(const std::string& name)
      : body(parse_block(split_lines(reference_prelude(name), name), name)) {
    Evaluator(scope).execute(body);
  }

  Block body;
  std::shared_ptr<Scope> scope = std::make_shared<Scope>(Scope{.is_prelude = true});
};

MaybeObject from_prelude(const std::string& file, const std::string& name) {
  static std::map<std::string, PreludeFile> files;
  const auto& values = files.try_emplace(file, file).first->second.scope->values;
  const auto found = values.find(name);
  if (found == values.end() || !found->second.is<CallablePtr>()) return std::nullopt;
  return found->second;
}

MaybeObject number_constant(const std::string& name) {
  static const std::map<std::string, double> kNumbers = {
      {"pi", std::numbers::pi},
      {"tau", 2 * std::numbers::pi},
      {"e", std::numbers::e},
      {"inf", std::numeric_limits<double>::infinity()},
      {"nan", std::numeric_limits<double>::quiet_NaN()}};
  return kNumbers.contains(name) ? MaybeObject(kNumbers.at(name)) : std::nullopt;
}

MaybeObject torch_constant(const std::string& name) {
  static const std::map<std::string, Object> kOptions = {
      {"strided", at::kStrided},
      {"contiguous_format", at::MemoryFormat::Contiguous},
      {"preserve_format", at::MemoryFormat::Preserve},
      {"channels_last", at::MemoryFormat::ChannelsLast},
      {"channels_last_3d", at::MemoryFormat::ChannelsLast3d},
      {"newaxis", None{}}};
  const auto& dtypes = c10::getStringToDtypeMap();
  if (const auto dtype = dtypes.find(name); dtype != dtypes.end()) return dtype->second;
  return kOptions.contains(name) ? kOptions.at(name) : number_constant(name);
}

MaybeObject functional(const std::string& name) {
  if (MaybeObject layer = from_prelude("layers.py", name)) return layer;
  if (MaybeObject loss = from_prelude("losses.py", name)) return loss;
  // The operators of these names take other arguments.
  if (name == "embedding_bag" || name.starts_with("max_unpool") || name.starts_with("fractional")) {
    return std::nullopt;
  }
  return find_operator(name, CallStyle::aten);
}

MaybeObject member_of_torch(const std::string& package, const std::string& name) {
  if (package == "torch") {
    if (MaybeObject constant = torch_constant(name)) return constant;
    MaybeObject written = from_prelude("general.py", "torch_" + name);
    return written ? written : find_operator(name, CallStyle::function);
  }
  if (package == "torch.nn.functional") return functional(name);
  const std::string prefixed = package.substr(package.find('.') + 1) + "_" + name;
  if (is_one_of(package, {"torch.nn", "torch.distributions"}))
    return from_prelude("modules.py", prefixed);
  if (is_one_of(package, {"torch.linalg", "torch.special", "torch.fft"}))
    return find_operator(prefixed, CallStyle::function);
  constexpr std::string_view kAten = "torch.ops.aten.";
  const std::string dotted = package + "." + name;
  if (!dotted.starts_with(kAten)) return std::nullopt;
  return find_operator(dotted.substr(kAten.size()), CallStyle::aten);
}

// A type's methods are named as in "list.append" and "Tensor.sum".
MaybeObject find_in_library(const std::string& dotted) {
  if (is_one_of(dotted, {"math", "torch", "torch.nn", "torch.nn.functional", "torch.linalg",
                         "torch.fft", "torch.special", "torch.ops", "torch.ops.aten", "torch.cuda",
                         "torch.distributions"})) {
    return Package{dotted};
  }
  if (dotted.starts_with("typing.")) return Package{dotted};
  if (const auto native = natives().find(dotted); native != natives().end()) return native->second;
  const std::size_t dot = dotted.rfind('.');
  if (dot == std::string::npos) return std::nullopt;
  const std::string package = dotted.substr(0, dot);
  const std::string name = dotted.substr(dot + 1);
  if (is_one_of(package, {"builtins", "list", "tuple", "dict", "str"})) {
    return from_prelude("language.py", package + "_" + name);
  }
  if (package == "math") {
    MaybeObject constant = number_constant(name);
    return constant ? constant : from_prelude("arithmetic.py", "math_" + name);
  }
  if (package != "Tensor") return member_of_torch(package, name);
  MaybeObject written = from_prelude("methods.py", "tensor_" + name);
  return written ? written : find_operator(name, CallStyle::method);
}

Object bound_method(const Object& owner, const std::string& name) {
  const std::string type = owner.is<Message>() ? "str" : type_name(owner);
  const Object* method = &library_object(type + "." + name);
  return make_callable(name, [owner, method](Arguments arguments) {
    arguments.positional.insert(arguments.positional.begin(), owner);
    return call(*method, std::move(arguments));
  });
}

}  // namespace

const Object& library_object(const std::string& dotted) {
  static std::unordered_map<std::string, Object> known;
  if (const auto found = known.find(dotted); found != known.end()) return found->second;
  MaybeObject object = find_in_library(dotted);
  if (object) return known[dotted] = std::move(*object);
  constexpr std::string_view kBuiltins = "builtins.";
  refuse(dotted.starts_with(kBuiltins) ? "undefined value " + dotted.substr(kBuiltins.size())
                                       : dotted + " is not available in a reference");
}

Object attribute_of(const Object& owner, const std::string& name) {
  if (const auto* package = owner.as<Package>()) return library_object(package->name + "." + name);
  if (MaybeObject member = member_of(owner, name)) return std::move(*member);
  if (const auto* callable = owner.as<CallablePtr>()) {
    return library_object((*callable)->name + "." + name);  // An operator's overload.
  }
  if (const auto* tuple = owner.as<SequencePtr>()) {
    const std::vector<std::string>& fields = (*tuple)->fields;
    const auto field = std::find(fields.begin(), fields.end(), name);
    if (field != fields.end()) return (*tuple)->items[field - fields.begin()];
  }
  MaybeObject property = torch_property(owner, name);
  return property ? std::move(*property) : bound_method(owner, name);
}

void check_available(const GlobalUse& use) {
  Object object = library_object(use.name);
  for (const std::string& name : use.attributes) {
    if (object.is<Package>()) object = attribute_of(object, name);
  }
}

}  // namespace kbench::python
