#include <fmt/format.h>

#include "kbench/core/ascii.h"
#include "kbench/core/limits.h"
#include "kbench/core/suggestion.h"
#include "schema.h"

namespace kbench {
namespace {

Tolerance read_tolerance(const yaml::Node& owner, Tolerance tolerance) {
  const auto node = owner.find("tolerance");
  if (!node) return tolerance;
  node->allow_keys({"rtol", "atol", "outliers"});
  for (const yaml::Entry& entry : node->entries()) {
    const double value = entry.value.real();
    if (value < 0) entry.value.fail(entry.key + " cannot be negative");
    if (entry.key != "outliers") {
      (entry.key == "rtol" ? tolerance.rtol : tolerance.atol) = value;
    } else if ((tolerance.outliers = value) >= 1) {
      entry.value.fail("outliers is a share of the elements, so it must be below 1, as 0.001 is");
    }
  }
  return tolerance;
}

bool read_flag(const yaml::Node& owner, const std::string& key) {
  const auto flag = owner.find(key);
  return flag && flag->boolean();
}

bool is_integer(const TensorSpec& tensor) {
  return tensor.dtype && !is_floating(*tensor.dtype) && !is_tiny_float(*tensor.dtype);
}

TensorSpec read_tensor(const yaml::Entry& entry, const std::vector<std::string>& keys) {
  check_name(entry, "tensor");
  entry.value.allow_keys(keys);
  TensorSpec tensor{entry.key, entry.where, read_expressions(entry.value.require("shape"))};
  if (const auto dtype = entry.value.find("dtype")) {
    tensor.is_own_fp8 = dtype->kind() == yaml::Node::Kind::scalar &&
                        ascii::lower(ascii::trim(dtype->text())) == "fp8";
    tensor.dtype = tensor.is_own_fp8 ? DType::fp8_e4m3 : dtype->dtype();
  }
  if (const auto strides = entry.value.find("strides")) tensor.strides = read_expressions(*strides);
  return tensor;
}

TensorSpec read_input(const yaml::Entry& entry, bool is_prepared) {
  TensorSpec input = read_tensor(entry, {"shape", "dtype", "strides", "init", "no_effect"});
  const auto usual = is_prepared && is_integer(input) ? Init::Kind::zeros : Init::Kind::normal;
  const auto init = entry.value.find("init");
  input.init = init ? read_init(*init) : InitSpec{usual, entry.where};
  input.no_effect = read_flag(entry.value, "no_effect");
  return input;
}

TensorSpec read_output(const yaml::Entry& entry, const std::vector<TensorSpec>& inputs) {
  const std::vector<std::string> keys{"shape",     "dtype",           "strides",
                                      "tolerance", "may_be_infinite", "may_be_nan"};
  TensorSpec output;
  const auto input = std::ranges::find(inputs, entry.key, &TensorSpec::name);
  if (input == inputs.end()) {
    output = read_tensor(entry, keys);
  } else {
    entry.value.allow_keys(keys);
    for (const char* key : {"shape", "dtype", "strides"}) {
      if (!entry.value.find(key)) continue;
      throw InputError(entry.where,
                       fmt::format("'{}' names both an input and an output. To update it in "
                                   "place, leave out '{}', which is the input's",
                                   entry.key, key));
    }
    output = *input;
    output.where = entry.where;
    output.updates = input - inputs.begin();
  }
  output.may_be_infinite = read_flag(entry.value, "may_be_infinite");
  output.may_be_nan = read_flag(entry.value, "may_be_nan");
  if (output.may_be_nan && (is_integer(output) || output.dtype == DType::fp4x2)) {
    entry.value.require("may_be_nan").fail(fmt::format("{} has no NaN", to_string(*output.dtype)));
  }
  return output;
}

Init::Kind read_init_kind(const std::string& word, const Location& where) {
  const std::vector<std::string>& kinds = init_words();
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    if (kinds[i] == ascii::lower(word)) return static_cast<Init::Kind>(i);
  }
  std::string advice = did_you_mean(word, kinds);
  if (advice.empty())
    advice =
        "; use normal, uniform, randint, identity or zeros, or see docs/reference/task-config.md";
  throw InputError(where, fmt::format("unknown init '{}'{}", word, advice));
}

const char* init_number_names(Init::Kind kind) {
  if (kind == Init::Kind::normal) return "mean, std";
  if (kind == Init::Kind::probabilities) return "axis, spread";
  return kind == Init::Kind::either || kind == Init::Kind::causal ? "a, b" : "lo, hi";
}

}  // namespace

const std::vector<std::string>& init_words() {
  static const std::vector<std::string> words{"normal", "uniform", "randint",      "identity",
                                              "zeros",  "lower",   "upper",        "symmetric",
                                              "either", "causal",  "probabilities"};
  return words;
}

void check_name(const yaml::Entry& entry, const std::string& what) {
  if (ascii::is_identifier(entry.key) && entry.key != "true" && entry.key != "false") return;
  throw InputError(entry.where, fmt::format("'{:.60}' cannot name a {}: it must be a C identifier",
                                            entry.key, what));
}

void check_limit(std::size_t count, std::size_t limit, const std::string& what,
                 const Location& where) {
  if (count <= limit) return;
  throw InputError(where, fmt::format("{} {} are more than the limit of {}", count, what, limit));
}

std::vector<Expression> read_expressions(const yaml::Node& list) {
  check_limit(list.items().size(), limits::kRank, "entries", list.where());
  std::vector<Expression> expressions;
  for (const yaml::Node& item : list.items()) expressions.push_back(item.expression());
  return expressions;
}

InitSpec read_init(const yaml::Node& node) {
  const bool is_word = node.kind() == yaml::Node::Kind::scalar;
  if (!is_word && (node.kind() != yaml::Node::Kind::map || node.entries().size() != 1)) {
    node.fail(
        "an init is one of {normal: [mean, std]}, {uniform: [lo, hi]}, {randint: [lo, hi]}, "
        "identity and zeros, or another of docs/reference/task-config.md");
  }
  const std::string word = is_word ? node.text() : node.entries()[0].key;
  InitSpec init{read_init_kind(word, node.where()), node.where()};
  if (!is_word) init.numbers = read_expressions(node.entries()[0].value);

  const bool is_normal = init.kind == Init::Kind::normal;
  if (init.kind == Init::Kind::identity || init.kind == Init::Kind::zeros) {
    if (!init.numbers.empty()) node.fail(word + " takes no numbers");
  } else if (init.numbers.size() != 2 && !(is_normal && init.numbers.empty())) {
    node.fail(
        fmt::format("{0} takes two numbers: {{{0}: [{1}]}}", word, init_number_names(init.kind)));
  }
  return init;
}

void read_tensors(const yaml::Node& config, TaskSchema& schema) {
  const yaml::Node inputs = config.require("inputs");
  const yaml::Node outputs = config.require("outputs");
  if (inputs.entries().empty()) inputs.fail("a task needs at least one input");
  if (outputs.entries().empty()) outputs.fail("a task needs at least one output");
  check_limit(inputs.entries().size() + outputs.entries().size(), limits::kTensors, "tensors",
              inputs.where());

  for (const yaml::Entry& entry : inputs.entries())
    schema.inputs.push_back(read_input(entry, schema.prepare.has_value()));
  for (const yaml::Entry& entry : outputs.entries())
    schema.outputs.push_back(read_output(entry, schema.inputs));
  const Tolerance& shared = schema.tolerance = read_tolerance(config, {});
  const bool all_integers = std::all_of(schema.outputs.begin(), schema.outputs.end(), is_integer);
  for (TensorSpec& output : schema.outputs) {
    // The rtol that is meant for the values must not let their indices be off.
    const Tolerance inherited =
        is_integer(output) && !all_integers ? Tolerance{{}, shared.atol, shared.outliers} : shared;
    output.tolerance = read_tolerance(outputs.require(output.name), inherited);
  }
}

}  // namespace kbench
