// TORCH_LIBRARY: an operator's schema and its kernels may come in any order.
#include <torch/library.h>

#include "functions.h"

namespace kbench::stand_in {
namespace {

struct LibraryOperator {
  bool is_defined = false;
  std::optional<std::string> parameters;  // Of its schema, if it has one.
  std::optional<Callable> kernel;
  c10::DispatchKey key{};
};

std::map<std::string, LibraryOperator> library_operators;

std::string without_spaces(std::string text) {
  text.erase(text.find_last_not_of(" \t\n") + 1);
  return text.erase(0, text.find_first_not_of(" \t\n"));
}

LibraryOperator& operator_named(const char* space, const std::string& name_or_schema) {
  const std::string name = without_spaces(name_or_schema.substr(0, name_or_schema.find('(')));
  return library_operators[name.find("::") == name.npos ? c10::str(space, "::", name) : name];
}

// Of "Tensor(a!) x, *, int[] size=[1, 1]) -> Tensor", the two parameters.
std::vector<std::string> split_parameters(const std::string& text) {
  std::vector<std::string> parts(1);
  int depth = 0;
  for (const char letter : text) {
    if (letter == '(' || letter == '[') ++depth;
    if ((letter == ')' || letter == ']') && --depth < 0) break;
    depth == 0 && letter == ',' ? void(parts.emplace_back()) : parts.back().push_back(letter);
  }
  std::ranges::transform(parts, parts.begin(), without_spaces);
  std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "*"; });
  return parts;
}

Handle schema_default(std::string text) {
  if (text == "None") return pybind11::none();
  if (text == "True" || text == "False") return to_python(text == "True");
  char* end = nullptr;
  const double real = std::strtod(text.c_str(), &end);
  if (*end == '\0' && text.find_first_of(".eEn") != text.npos) return to_python(real);
  std::ranges::replace(text, '\'', '"');
  const Json value = Json::parse(text, nullptr, false);
  if (value.is_discarded()) report_unsupported("the default " + text + " in a schema");
  return value_from_json(value);
}

void apply_schema(BoundFunction& function, const std::string& text) {
  static const std::map<std::string, std::string> kKinds{{"Tensor", "tensor"},
                                                         {"Tensor?", "optional_tensor"},
                                                         {"int", "integer"},
                                                         {"float", "real"},
                                                         {"bool", "boolean"}};
  const std::string mismatch = "The schema of " + function.name + " does not match its kernel";
  const std::vector<std::string> parts = split_parameters(text);
  TORCH_CHECK(parts.size() == function.parameters.size(), mismatch);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    BoundParameter& parameter = function.parameters[i];
    const std::size_t equals = parts[i].find('=');
    const std::string declared = without_spaces(parts[i].substr(0, equals));
    const auto kind = kKinds.find(declared.substr(0, declared.find(' ')));
    TORCH_CHECK(kind == kKinds.end() || kind->second == parameter.kind, mismatch);
    parameter.name = declared.substr(declared.rfind(' ') + 1);
    if (equals == std::string::npos) continue;
    parameter.default_value = schema_default(without_spaces(parts[i].substr(equals + 1)));
  }
}

}  // namespace

std::vector<BoundFunction> take_library_operators() {
  std::vector<BoundFunction> functions;
  for (const auto& [name, defined] : std::exchange(library_operators, {})) {
    if (!defined.is_defined || !defined.kernel) continue;
    // What follows a dot names an overload.
    BoundFunction function = bound_function(name.substr(0, name.find('.')), *defined.kernel);
    if (defined.parameters) apply_schema(function, *defined.parameters);
    for (BoundParameter& parameter : function.parameters) {
      if (parameter.kind != "tensor") continue;
      // Unlike pybind11, an operator takes None as an undefined tensor.
      parameter.accepts = Caster<std::optional<Tensor>>::accepts;
    }
    if (defined.key >= c10::DispatchKey::CPU) {
      function.invoke = [name = function.name](const Handle*) -> Handle {
        AT_ERROR("Could not run '", name, "' with arguments from the 'CUDA' backend");
      };
    }
    functions.push_back(std::move(function));
  }
  return functions;
}

}  // namespace kbench::stand_in

namespace torch::inline kbench_stand_in {

Library& Library::def(const char* schema) {
  auto& defined = kbench::stand_in::operator_named(space_, schema);
  defined.is_defined = true;
  if (const char* bracket = std::strchr(schema, '(')) defined.parameters = bracket + 1;
  return *this;
}

Library& Library::add(const char* name, c10::DispatchKey key,
                      const kbench::stand_in::Callable& callable) {
  auto& defined = kbench::stand_in::operator_named(space_, name);
  if (!defined.kernel || key <= defined.key) {
    defined.kernel = callable;
    defined.key = key;
  }
  return *this;
}

}  // namespace torch::inline kbench_stand_in
