#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "kbench/task/case.h"

// What a task tells a candidate's host code.
namespace kbench {

// A call as Python writes one: `forward(x, weight, None, [K, K], eps=1e-5)`.
struct CallText {
  std::string text;
  Location where;
};

struct ModuleWeight {
  std::string name;   // In the source's module: "linear.weight".
  std::string input;  // The task's.
};

// How to build and call a ModelNew.
struct ModuleContract {
  CallText init;
  CallText forward;
  std::vector<ModuleWeight> weights;  // In their order of creation.
  bool train = false;
};

struct HostContract {
  std::optional<CallText> call;
  std::optional<ModuleContract> module;
};

// {"function", "args", "kwargs"}, with the values of docs/internals/host-code.md. A tensor is
// {"buffer": N}, which counts the case's inputs and then its outputs. Throws InputError for bad
// syntax, or a name that the case lacks.
nlohmann::json evaluate_call(const CallText& call, const Case& which);

}  // namespace kbench
