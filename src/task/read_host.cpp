#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "kbench/core/limits.h"
#include "kbench/core/suggestion.h"
#include "schema.h"

namespace kbench {
namespace {

CallText read_call(const yaml::Node& node) { return {node.text(), node.where()}; }

std::vector<ModuleWeight> read_weights(const yaml::Node& node, const TaskSchema& schema) {
  check_limit(node.entries().size(), limits::kTensors, "weights", node.where());
  std::vector<std::string> inputs;
  inputs.reserve(schema.inputs.size());
  for (const TensorSpec& input : schema.inputs) inputs.push_back(input.name);
  std::vector<ModuleWeight> weights;
  for (const yaml::Entry& entry : node.entries()) {
    const std::string& input = entry.value.text();
    if (std::find(inputs.begin(), inputs.end(), input) == inputs.end()) {
      entry.value.fail(
          fmt::format("'{:.60}' is no input of the task{}", input, did_you_mean(input, inputs)));
    }
    weights.push_back({entry.key, input});
  }
  return weights;
}

ModuleContract read_module(const yaml::Node& node, const TaskSchema& schema) {
  node.allow_keys({"init", "forward", "weights", "train"});
  ModuleContract module{read_call(node.require("init")), read_call(node.require("forward"))};
  if (const auto weights = node.find("weights")) module.weights = read_weights(*weights, schema);
  if (const auto train = node.find("train")) module.train = train->boolean();
  return module;
}

}  // namespace

HostContract read_host(const yaml::Node& config, const TaskSchema& schema) {
  HostContract host;
  if (const auto call = config.find("call")) host.call = read_call(*call);
  if (const auto module = config.find("module")) host.module = read_module(*module, schema);
  return host;
}

void check_calls(const HostContract& host, const std::vector<Case>& cases) {
  for (const Case& which : cases) {
    if (host.call) evaluate_call(*host.call, which);
    if (!host.module) continue;
    evaluate_call(host.module->init, which);
    evaluate_call(host.module->forward, which);
  }
}

}  // namespace kbench
